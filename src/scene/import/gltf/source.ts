/** A glTF file whose JSON has been checked, and the way to speak of its parts. */

import { fault, type Site, unexpected } from '../../site.ts';
import type { StandIns } from '../stand-ins.ts';
import type { Gltf } from './schema.ts';

export interface Source {
  readonly file: string;
  readonly json: Gltf;
  /** The JSON before its defaults were filled in, and what is not known was taken out. */
  readonly written: unknown;
  readonly root: Site;
  /** A GLB's binary chunk. */
  readonly binary?: Uint8Array;
  readonly remarks: Remarks;
}

/** `site` is where the index is written. */
export function entryOf<T>(list: readonly T[], index: number, site: Site): T {
  if (index < list.length) return list[index];
  throw unexpected(site, list.length === 0 ? 'no index into an empty list' : `an index below ${list.length}`, index);
}

/** `StandIns`, by JSON path. Each stand-in is listed once for each place, and each hint once for the file. */
export class Remarks {
  private readonly standIns: StandIns;
  private readonly said: Set<string> = new Set();

  constructor(standIns: StandIns) {
    this.standIns = standIns;
  }

  use(site: Site, problem: string, standIn: string): void {
    const { reason, place } = fault(site, problem);
    if (this.isNew(reason)) this.standIns.use(reason, standIn, place);
  }

  refuse(site: Site, problem: string): void {
    const { reason, place } = fault(site, problem);
    if (this.isNew(reason)) this.standIns.refuse(reason, place);
  }

  hint(site: Site, clause: string): void {
    if (!this.isNew(clause)) return;
    const { reason, place } = fault(site, clause);
    this.standIns.hint(reason, place);
  }

  private isNew(remark: string): boolean {
    return this.said.size < this.said.add(remark).size;
  }
}

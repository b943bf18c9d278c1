/** BSDFs that Mitsuba lacks, and that the export gives it in Python. The `mitsuba` command cannot load those. */

import { readFileSync } from 'node:fs';
import type { Files } from '../gpu/folder.ts';
import { bsdf, type Xml } from './xml.ts';

const SOURCES: readonly string[] = ['etalon_bsdfs.py', 'render.py'];
const NOTE: string =
  'scene.xml needs the BSDFs in etalon_bsdfs.py, so render it with "python render.py -o IMAGE.exr", and not with the mitsuba command.';

export class Plugins {
  /** If not, Mitsuba's own BSDFs stand in. */
  readonly allowed: boolean;
  private used: boolean = false;

  constructor(allowed: boolean) {
    this.allowed = allowed;
  }

  bsdf(name: 'fuzzy_metal' | 'glass' | 'opaque', ...children: readonly Xml[]): Xml {
    this.used = true;
    return bsdf(`etalon_${name}`, ...children);
  }

  get files(): Files {
    const read = (name: string): string => readFileSync(new URL(`../mitsuba/python/${name}`, import.meta.url), 'utf8');
    return Object.fromEntries(this.used ? SOURCES.map((name) => [name, read(name)]) : []);
  }

  get notes(): string[] {
    return this.used ? [NOTE] : [];
  }
}

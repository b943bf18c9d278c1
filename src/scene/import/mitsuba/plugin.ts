/** One object of a scene file, such as a shape. It notes which of its values are read, so that none is ignored. */

import { InputError, type Place } from '../../../io/input-error.ts';
import { determinant, IDENTITY, invert } from '../../affine.ts';
import type { Affine, Triple } from '../../scene.ts';
import { describeChoices } from '../../site.ts';
import type { StandIns } from '../stand-ins.ts';
import { quote } from '../text-scanner.ts';
import type { Value } from './values.ts';

export type Entry = (Value | { readonly kind: 'plugin'; readonly value: Plugin }) & {
  /** A nested plugin may have none. */
  readonly name: string | undefined;
  readonly place: Place;
};

type ValueOf<Kind extends Entry['kind'], Each = Entry> = Each extends { kind: infer Kinds; value: infer Held }
  ? Kind extends Kinds
    ? Held
    : never
  : never;

export class Plugin {
  readonly tag: string;
  readonly type: string;
  readonly id: string | undefined;
  readonly place: Place;
  readonly entries: Entry[] = [];
  private readonly read = new Set<Entry>();

  constructor(tag: string, type: string, id: string | undefined, place: Place) {
    [this.tag, this.type, this.id, this.place] = [tag, type, id, place];
  }

  get title(): string {
    return this.tag === 'scene' ? 'the scene' : `the ${this.tag} ${quote(this.type)}`;
  }

  has(name: string): boolean {
    return this.entries.some((entry) => entry.name === name);
  }

  placeOf(name: string): Place {
    return this.entries.find((entry) => entry.name === name)?.place ?? this.place;
  }

  fault(name: string, problem: string): InputError {
    return new InputError(`"${name}" of ${this.title} ${problem}`, this.placeOf(name));
  }

  take(name: string): Entry | undefined {
    const entry = this.entries.find((each) => each.name === name);
    if (entry) this.read.add(entry);
    return entry;
  }

  number(name: string, fallback: number | undefined, least = -Infinity, most = Infinity): number {
    return this.within(name, this.value(name, 'float', 'integer') ?? fallback, least, most);
  }

  integer(name: string, fallback: number, least: number, most = Infinity): number {
    return this.within(name, this.value(name, 'integer') ?? fallback, least, most);
  }

  boolean(name: string, fallback: boolean): boolean {
    return this.value(name, 'boolean') ?? fallback;
  }

  string(name: string, fallback?: string): string {
    return this.required(name, this.value(name, 'string') ?? fallback);
  }

  /** The first choice is the default. */
  choice<Choice extends string>(name: string, choices: readonly Choice[]): Choice {
    const text = this.string(name, choices[0]);
    const choice = choices.find((each) => each === text.toLowerCase());
    if (choice === undefined) throw this.fault(name, `must be ${describeChoices(choices)}, but is ${quote(text)}`);
    return choice;
  }

  triple(name: string, fallback: Triple): Triple {
    return this.value(name, 'point', 'vector') ?? fallback;
  }

  transform(name: string): Affine {
    return this.value(name, 'transform') ?? IDENTITY;
  }

  toWorld(): Affine {
    return this.invertible(this.transform('to_world'));
  }

  invertible(m: Affine): Affine {
    if ([...m, ...invert(m)].every((entry) => Number.isFinite(Math.fround(entry))) && determinant(m) !== 0) return m;
    throw new InputError(
      `the transform of ${this.title} flattens it, or is too large or too small`,
      this.placeOf('to_world'),
    );
  }

  /** The nested plugins with this tag, whatever their names. */
  children(tag: string, least = 0, most = Infinity): Plugin[] {
    const found = this.entries.flatMap((entry) => {
      if (entry.kind !== 'plugin' || entry.value.tag !== tag) return [];
      this.read.add(entry);
      return [entry.value];
    });
    if (found.length >= least && found.length <= most) return found;
    const wanted = found.length < least ? `at least ${least}` : `at most ${most}`;
    throw new InputError(`${this.title} takes ${wanted} <${tag}>, but has ${found.length}`, this.place);
  }

  child(tag: string): Plugin | undefined {
    return this.children(tag, 0, 1)[0];
  }

  /** For values that say how to render, and not what. */
  hint(standIns: StandIns, ...names: readonly string[]): void {
    for (const name of names) {
      const entry = this.take(name);
      if (entry) standIns.hint(`"${name}" of ${this.title} is not followed`, entry.place);
    }
  }

  /** Marks all that has not been read as read, and gives it. */
  takeRest(): Entry[] {
    const rest = this.entries.filter((entry) => !this.read.has(entry));
    for (const entry of rest) this.read.add(entry);
    return rest;
  }

  refuseRest(standIns: StandIns): void {
    for (const entry of this.takeRest())
      standIns.refuse(`${describeEntry(entry)} in ${this.title} is not supported`, entry.place);
  }

  refuse(standIns: StandIns): undefined {
    standIns.refuse(`${this.title} is not supported`, this.place);
    return undefined;
  }

  private value<Kind extends Entry['kind']>(name: string, ...kinds: readonly Kind[]): ValueOf<Kind> | undefined {
    const entry = this.take(name);
    if (entry === undefined || kinds.includes(entry.kind as Kind)) return entry?.value as ValueOf<Kind> | undefined;
    throw this.fault(name, `must be a <${kinds[0]}>, but is a <${tagOf(entry)}>`);
  }

  private required<Held>(name: string, value: Held | undefined): Held {
    if (value === undefined) throw this.fault(name, 'is missing');
    return value;
  }

  private within(name: string, given: number | undefined, least: number, most: number): number {
    const value = this.required(name, given);
    if (value >= least && value <= most) return value;
    throw this.fault(
      name,
      `must be ${most === Infinity ? `at least ${least}` : `from ${least} to ${most}`}, but is ${value}`,
    );
  }
}

export function tagOf(entry: Entry): string {
  return entry.kind === 'plugin' ? entry.value.tag : entry.kind;
}

export function describeEntry(entry: Entry): string {
  return entry.kind === 'plugin' ? entry.value.title : `the parameter ${quote(entry.name ?? '')}`;
}

/** Converts each plugin once, however often it is referred to. */
export function onceEach<Result>(convert: (plugin: Plugin) => Result): (plugin: Plugin) => Result {
  const results = new Map<Plugin, Result>();
  return (plugin) => {
    if (!results.has(plugin)) results.set(plugin, convert(plugin));
    return results.get(plugin) as Result;
  };
}

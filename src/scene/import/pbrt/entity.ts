import { InputError, type Place } from '../../../io/input-error.ts';
import type { Triple } from '../../scene.ts';
import { describeChoices } from '../../site.ts';
import type { StandIns } from '../stand-ins.ts';
import { quote } from '../text-scanner.ts';
import { badParameter, type Parameter } from './parameters.ts';

export type Parameters = ReadonlyMap<string, Parameter>;
export type Range = readonly [number, number];

export const NO_PARAMETERS: Parameters = new Map();
export const NOT_NEGATIVE: Range = [0, Infinity];
export const POSITIVE: Range = [1e-30, Infinity];

export interface EntityParts {
  readonly directive: string;
  readonly type: string;
  readonly place: Place;
  readonly own: Parameters;
  /** From `Attribute`. These need not be used. */
  readonly inherited?: Parameters;
}

/** A directive with a type and parameters, such as `Shape "sphere" "float radius" 2`. It notes which have been read. */
export class Entity {
  readonly type: string;
  readonly place: Place;
  private readonly parts: EntityParts;
  private readonly standIns: StandIns;
  private readonly taken: Set<string> = new Set();
  private said: Set<string> | undefined;

  constructor(parts: EntityParts, standIns: StandIns) {
    this.parts = parts;
    this.type = parts.type;
    this.place = parts.place;
    this.standIns = standIns;
  }

  get title(): string {
    return `${this.parts.directive} ${quote(this.type)}`;
  }

  /** Does not count as reading it. */
  peek(name: string): Parameter | undefined {
    return this.parts.own.get(name) ?? this.parts.inherited?.get(name);
  }

  /** Those that may name a file of samples. */
  spectra(): Parameter[] {
    const { own, inherited = NO_PARAMETERS } = this.parts;
    return [...own.values(), ...inherited.values()].filter(({ type }) => type === 'spectrum');
  }

  take(name: string, types: readonly string[], count?: number): Parameter | undefined {
    const parameter = this.peek(name);
    if (parameter === undefined) return undefined;
    if (!types.includes(parameter.type)) {
      if (!this.parts.own.has(name)) return undefined;
      throw badParameter(parameter, `has the wrong type; ${this.title} expects ${describeChoices(types)}`);
    }
    if (count !== undefined && parameter.values.length !== count) {
      throw badParameter(parameter, `has ${parameter.values.length} values; expected ${count}`);
    }
    this.taken.add(name);
    return parameter;
  }

  numbers(name: string, type: string, count?: number): Float64Array | undefined {
    return this.take(name, [type], count)?.values as Float64Array | undefined;
  }

  strings(name: string, count?: number): readonly string[] | undefined {
    return this.take(name, ['string'], count)?.values as string[] | undefined;
  }

  float(name: string, fallback: number, range?: Range): number {
    return this.within(name, this.numbers(name, 'float', 1)?.[0], range) ?? fallback;
  }

  integer(name: string, fallback: number, range?: Range): number {
    return this.within(name, this.numbers(name, 'integer', 1)?.[0], range) ?? fallback;
  }

  point(name: string, fallback: Triple): Triple {
    const values = this.numbers(name, 'point3', 3);
    return values ? [values[0], values[1], values[2]] : fallback;
  }

  string(name: string, fallback: string): string {
    return this.strings(name, 1)?.[0] ?? fallback;
  }

  bool(name: string, fallback: boolean): boolean {
    const value = this.take(name, ['bool'], 1)?.values[0] ?? String(fallback);
    if (value !== 'true' && value !== 'false') throw this.fault('must be true or false', name);
    return value === 'true';
  }

  /** `problem` is a predicate, of the parameter `name` if there is one, and else of the whole. So too below. */
  fault(problem: string, name?: string): InputError {
    return new InputError(...this.about(problem, name));
  }

  /** Says it once, however many instances ask. */
  standIn(problem: string, standIn: string, name?: string): void {
    const [clause, place] = this.about(problem, name);
    if (name !== undefined) this.taken.add(name);
    this.said ??= new Set();
    if (!this.said.has(clause)) this.standIns.use(clause, standIn, place);
    this.said.add(clause);
  }

  refuse(problem: string, name?: string): void {
    this.standIns.refuse(...this.about(problem, name));
    if (name === undefined) this.skipRest();
  }

  hint(remark: string, name?: string): void {
    this.standIns.hint(...this.about(remark, name));
  }

  /** Notes those of these parameters that are given, as saying how to render and not what. */
  hints(...names: string[]): void {
    for (const name of names.filter((each) => this.parts.own.has(each))) {
      this.taken.add(name);
      this.hint('is not followed', name);
    }
  }

  /** For an entity that has been stood in for, or refused, as a whole. */
  skipRest(): void {
    for (const name of this.parts.own.keys()) this.taken.add(name);
  }

  /** Refuses the parameters that nothing has read. */
  finish(): void {
    for (const name of this.parts.own.keys()) {
      if (!this.taken.has(name)) this.standIn('is unknown, or not used with the others', 'it is ignored', name);
    }
  }

  private about(problem: string, name: string | undefined): [string, Place] {
    if (name === undefined) return [`${this.title} ${problem}`, this.place];
    return [`${quote(name)} of ${this.title} ${problem}`, this.peek(name)?.place ?? this.place];
  }

  private within(name: string, value: number | undefined, range: Range | undefined): number | undefined {
    if (value === undefined || range === undefined || (value >= range[0] && value <= range[1])) return value;
    const expected = range[1] === Infinity ? `at least ${range[0]}` : `from ${range[0]} to ${range[1]}`;
    throw this.fault(`is ${value}; expected ${range === POSITIVE ? 'more than 0' : expected}`, name);
  }
}

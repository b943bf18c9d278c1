import { InputError } from '../../io/input-error.ts';
import { LIMITS } from '../limits.ts';
import type { Triple } from '../scene.ts';
import type { MtlEntry, MtlStatement } from './mtl.ts';
import type { StandIns } from './stand-ins.ts';
import { quote, type TextScanner } from './text-scanner.ts';

/** The checked values of one material. Each getter takes a keyword in lower case, and gives undefined for none. */
export class MtlValues {
  private readonly entry: MtlEntry;
  private readonly standIns: StandIns;
  private readonly reported = new Set<string>();

  constructor(entry: MtlEntry, standIns: StandIns) {
    this.entry = entry;
    this.standIns = standIns;
  }

  get file(): string {
    return this.entry.text.file;
  }

  has(key: string): boolean {
    return this.entry.statements.has(key);
  }

  /** The library's text, at the values of a statement that the material has. */
  textOf(key: string): TextScanner {
    this.entry.text.at = this.statement(key).offset;
    return this.entry.text;
  }

  /** `problem` goes on from "material X has". */
  fail(key: string, problem: string): never {
    throw new InputError(`material ${quote(this.entry.name)} has ${problem}`, this.statement(key).place);
  }

  /** Refuses the statement, or lists its stand-in. `problem` goes on from "material X has". */
  unsupported(key: string, problem: string, standIn: string): void {
    if (this.reported.has(`${key} ${problem}`)) return;
    this.reported.add(`${key} ${problem}`);
    const { keyword, values, place } = this.statement(key);
    const has = `material ${quote(this.entry.name)} has ${problem} (${quote(`${keyword} ${values}`)})`;
    this.standIns.use(`${has}, which is not supported`, standIn, place);
  }

  scalar(key: string, least: number, most: number): number | undefined {
    if (!this.seek(key)) return undefined;
    const value = this.number(key, least, most);
    this.entry.text.endLine();
    return value;
  }

  illuminationModel(): number {
    const model = this.scalar('illum', 0, 10) ?? 2;
    if (!Number.isInteger(model)) this.entry.text.fail('illum must be a whole number');
    return model;
  }

  color(key: string): Triple | undefined {
    if (!this.seek(key)) return undefined;
    const { text } = this.entry;
    const red = this.number(key, 0, LIMITS.radiance);
    if (!text.hasWord()) return [red, red, red];
    const color = [red, this.number(key, 0, LIMITS.radiance), this.number(key, 0, LIMITS.radiance)] as const;
    text.endLine();
    return color;
  }

  /** A surface that gives back more than it gets has no finite image. */
  reflectance(key: string): Triple | undefined {
    const color = this.color(key);
    if (color === undefined || Math.max(...color) <= 1) return color;
    this.unsupported(key, 'a reflectance above 1', 'it is clamped to 1');
    return [Math.min(color[0], 1), Math.min(color[1], 1), Math.min(color[2], 1)];
  }

  private statement(key: string): MtlStatement {
    return this.entry.statements.get(key) as MtlStatement;
  }

  private seek(key: string): boolean {
    const statement = this.entry.statements.get(key);
    if (statement === undefined) return false;
    if (/^(spectral|xyz|-halo)\b/i.test(statement.values)) {
      this.unsupported(key, 'a value that is not plain numbers', 'it is left out');
      return false;
    }
    this.entry.text.at = statement.offset;
    return true;
  }

  private number(key: string, least: number, most: number): number {
    const { text, name, statements } = this.entry;
    const value = text.number();
    if (value >= least && value <= most) return value;
    const range = most === Number.MAX_VALUE ? `of at least ${least}` : `from ${least} to ${most}`;
    return text.expected(`a finite number ${range} for ${statements.get(key)?.keyword} of material ${quote(name)}`);
  }
}

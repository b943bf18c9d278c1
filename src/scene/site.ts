/** Points at one value of a scene's source, so that a fault in it can be reported there. */

import { InputError, type Place } from '../io/input-error.ts';

export type JsonPath = readonly (string | number)[];

export interface Site {
  readonly path: JsonPath;
  /** Where the value at a path is written, or the nearest value around it if it is absent. */
  readonly locate: (path: JsonPath) => Place;
}

/** A scene that was made in code has paths, but no lines. */
export const IN_MEMORY: Site = { path: [], locate: () => ({}) };

export function within(site: Site, ...keys: JsonPath): Site {
  return { path: [...site.path, ...keys], locate: site.locate };
}

export function placeOf(site: Site): Place {
  return site.locate(site.path);
}

export function fault(site: Site, reason: string): InputError {
  return new InputError(site.path.length === 0 ? reason : `${describePath(site.path)}: ${reason}`, placeOf(site));
}

export function unexpected(site: Site, expected: string, found: unknown): InputError {
  return fault(site, `expected ${expected}, but found ${describeValue(found)}`);
}

/** `"a", "b" or "c"`, cut short when there are many. */
export function describeChoices(choices: readonly unknown[]): string {
  const shown = choices.slice(0, 12).map(describeValue);
  if (choices.length > shown.length) shown.push(`${choices.length - shown.length} more`);
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} or ${shown.at(-1)}`;
}

function describePath(path: JsonPath): string {
  const steps = path.map((key) =>
    typeof key === 'string' && /^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`,
  );
  return steps.join('').replace(/^\./, '');
}

function describeValue(value: unknown): string {
  if (value === undefined) return 'nothing';
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}...` : value);
  if (typeof value === 'bigint') return `${value}n`;
  if (Array.isArray(value)) {
    const short = value.length <= 4 && value.every((item) => typeof item === 'number');
    return short ? `[${value.join(', ')}]` : `an array of length ${value.length}`;
  }
  if (ArrayBuffer.isView(value)) return `a ${value.constructor.name}`;
  if (typeof value !== 'object' || value === null) return String(value);
  const keys = Object.keys(value);
  return keys.length > 4 ? 'an object' : `{${keys.map((key) => `${describeValue(key)}: ...`).join(', ')}}`;
}

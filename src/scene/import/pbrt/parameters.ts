/** The lists of `"type name" [values]` that follow a directive. */

import { InputError, type Place } from '../../../io/input-error.ts';
import { quote } from '../text-scanner.ts';
import type { Scanner, Values } from './scanner.ts';
import { olderVersion } from './version.ts';

export interface Parameter {
  readonly type: string;
  readonly name: string;
  readonly values: Values;
  /** The one in force where it was written. */
  readonly colorSpace: string;
  readonly place: Place;
}

/** How many numbers make one value of each type. 0 is for text. */
const WIDTHS: ReadonlyMap<string, number> = new Map(
  Object.entries({
    ...{ integer: 1, float: 1, blackbody: 1, point2: 2, vector2: 2, spectrum: 2 },
    ...{ point3: 3, vector3: 3, normal: 3, rgb: 3, bool: 0, string: 0, texture: 0 },
  }),
);
const SYNONYMS: ReadonlyMap<string, string> = new Map(
  Object.entries({ point: 'point3', vector: 'vector3', normal3: 'normal' }),
);

export function readParameters(scanner: Scanner, colorSpace: string): Map<string, Parameter> {
  const parameters = new Map<string, Parameter>();
  while (scanner.hasString()) {
    const parameter = readParameter(scanner, colorSpace);
    if (parameters.has(parameter.name)) throw badParameter(parameter, 'is given twice');
    parameters.set(parameter.name, parameter);
  }
  return parameters;
}

export function badParameter({ type, name, place }: Parameter, problem: string): InputError {
  return new InputError(`${quote(`${type} ${name}`)} ${problem}`, place);
}

function readParameter(scanner: Scanner, colorSpace: string): Parameter {
  const declaration = scanner.string();
  const place = scanner.place();
  const [written, name, surplus] = declaration.trim().split(/\s+/);
  if (written === 'color' || written === 'xyz') throw olderVersion(quote(declaration), place);
  const type = SYNONYMS.get(written) ?? written;
  if (!WIDTHS.has(type) || name === undefined || surplus !== undefined) {
    scanner.fail(`expected a type and a name, such as "float radius", found ${quote(declaration)}`);
  }
  const parameter = { type, name, values: scanner.values(), colorSpace, place };
  checkValues(parameter);
  return parameter;
}

function checkValues(parameter: Parameter): void {
  const { type, values } = parameter;
  const width = WIDTHS.get(type) ?? 0;
  if (values.length === 0) throw badParameter(parameter, 'has no values');
  if (!(values instanceof Float64Array)) {
    if (width > 0 && type !== 'spectrum') throw badParameter(parameter, 'takes numbers, not text');
    return;
  }
  if (width === 0) throw badParameter(parameter, `takes ${type === 'bool' ? 'true or false' : 'text'}, not numbers`);
  if (values.length % width !== 0) {
    throw badParameter(parameter, `has ${values.length} numbers; expected a multiple of ${width}`);
  }
  if (type === 'integer' && !values.every(Number.isInteger)) throw badParameter(parameter, 'takes whole numbers');
}

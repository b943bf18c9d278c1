/** A pbrt scene as it is written. Names are not yet looked up, since one may be used before it is defined. */

import { InputError, type Place } from '../../../io/input-error.ts';
import { quote } from '../text-scanner.ts';
import type { Entity } from './entity.ts';
import type { Motion } from './transforms.ts';

export interface Name {
  readonly name: string;
  readonly place: Place;
}

export interface Placed {
  readonly entity: Entity;
  readonly motion: Motion;
}

export interface ShapeEntry extends Placed {
  readonly material: Entity | Name;
  readonly areaLight?: Entity;
  readonly reversed: boolean;
}

export type TextureKind = 'float' | 'spectrum';
export type Setting = 'Film' | 'Sampler' | 'PixelFilter' | 'Integrator' | 'Accelerator';

export interface Description {
  camera: Placed;
  readonly settings: Record<Setting, Entity>;
  /** False puts every sample at its pixel's centre. */
  pixelJitter: boolean;
  readonly lights: Placed[];
  readonly shapes: ShapeEntry[];
  readonly objects: Map<string, ShapeEntry[]>;
  /** The type of each is the name of its object. */
  readonly instances: Placed[];
  readonly materials: Map<string, Entity>;
  readonly textures: Record<TextureKind, Map<string, Entity>>;
  /** All that may name a file. */
  readonly entities: Entity[];
}

export function lookUp<Value>(table: ReadonlyMap<string, Value>, kind: string, { name, place }: Name): Value {
  const value = table.get(name);
  if (value === undefined) throw new InputError(`there is no ${kind} named ${quote(name)}`, place);
  return value;
}

export function define<Value>(table: Map<string, Value>, kind: string, { name, place }: Name, value: Value): void {
  if (table.has(name)) throw new InputError(`the ${kind} ${quote(name)} is defined twice`, place);
  table.set(name, value);
}

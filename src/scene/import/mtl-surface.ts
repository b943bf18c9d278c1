/** What an MTL material says, as constants and textures, before a model is chosen for it. */

import type { Layer, Mapped } from '../material.ts';
import type { Triple } from '../scene.ts';
import type { ImageTexture, Texture } from '../texture.ts';
import { DEFAULT_MATERIAL, VERTEX_COLORS } from './default-material.ts';
import type { MtlMaps } from './mtl-maps.ts';
import type { MtlValues } from './mtl-values.ts';

/** A constant, times its textures. */
export interface Varying<Value> {
  readonly value: Value;
  readonly textures: readonly Texture[];
}

export const BLACK: Triple = [0, 0, 0];
export const WHITE: Triple = [1, 1, 1];

/** Values of `illum`. */
const MATTE = [0, 1];
const MIRROR = [3, 5, 8];

export class MtlSurface {
  readonly values: MtlValues;
  readonly illum: number;
  /** Whether the statements stand for the inputs of Blender's Principled BSDF. */
  readonly isBlenders: boolean;
  /** Undefined where the material has neither the value nor its map. */
  readonly diffuse: Varying<Triple> | undefined;
  readonly specular: Varying<Triple> | undefined;
  private readonly textures: MtlMaps['textures'];
  private readonly tint: readonly Texture[];

  constructor(values: MtlValues, { textures }: MtlMaps, isBlenders: boolean, hasVertexColors: boolean) {
    this.values = values;
    this.textures = textures;
    this.isBlenders = isBlenders;
    this.tint = hasVertexColors ? [VERTEX_COLORS] : [];
    this.illum = values.illuminationModel();
    this.diffuse = this.color('kd', values.reflectance('kd'));
    this.specular = MATTE.includes(this.illum) ? constant(BLACK) : this.color('ks', values.reflectance('ks'));
  }

  get isMirror(): boolean {
    return MIRROR.includes(this.illum);
  }

  /** The diffuse colour or its default, times any vertex colours. */
  get baseColor(): Varying<Triple> {
    const { value, textures } = this.diffuse ?? constant(this.tint.length > 0 ? WHITE : DEFAULT_MATERIAL.color);
    return { value, textures: [...textures, ...this.tint] };
  }

  has(key: string): boolean {
    return this.values.has(key) || this.textures.has(key);
  }

  texture(key: string): ImageTexture | undefined {
    return this.textures.get(key);
  }

  color(key: string, value: Triple | undefined): Varying<Triple> | undefined {
    return this.varying(key, value, peak(value ?? BLACK) === 0, WHITE);
  }

  /** From 0 to 1. */
  fraction(key: string, value: number | undefined = this.values.scalar(key, 0, 1)): Varying<number> | undefined {
    return this.varying(key, value, !value, 1);
  }

  /** A map multiplies its constant. But Blender's replace theirs, as do those that an exporter writes beside a zero. */
  private varying<Value>(
    key: string,
    value: Value | undefined,
    isZero: boolean,
    one: Value,
  ): Varying<Value> | undefined {
    const texture = this.texture(key);
    if (texture === undefined) return value === undefined ? undefined : constant(value);
    return { value: value === undefined || isZero || this.isBlenders ? one : value, textures: [texture] };
  }
}

export function constant<Value>(value: Value): Varying<Value> {
  return { value, textures: [] };
}

export function peak(color: Triple): number {
  return Math.max(...color);
}

export function isBlack(color: Varying<Triple> | undefined): boolean {
  return peak(color?.value ?? BLACK) === 0;
}

export function eachChannel([red, green, blue]: Triple, change: (value: number) => number): Triple {
  return [change(red), change(green), change(blue)];
}

/** The layer, with the textures of these inputs added to its maps. */
export function withMaps<Own extends Layer>(layer: Own, inputs: Partial<Record<Mapped, Varying<unknown>>>): Own {
  const added = Object.entries(inputs).flatMap(([key, input]) =>
    input?.textures.length ? [[key, input.textures]] : [],
  );
  return added.length === 0 ? layer : { ...layer, maps: { ...layer.maps, ...Object.fromEntries(added) } };
}

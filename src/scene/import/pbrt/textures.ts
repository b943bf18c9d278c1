/** pbrt's textures. Our v is 1 minus pbrt's on every shape, so that images lie as they are stored. */

import { LIMITS } from '../../limits.ts';
import type { Triple } from '../../scene.ts';
import type { ImageTexture, UvTransform } from '../../texture.ts';
import { quote } from '../text-scanner.ts';
import type { Assets } from './assets.ts';
import { COLOR_TYPES, grey, readColor } from './colors.ts';
import { type Description, lookUp, type TextureKind } from './description.ts';
import { type Entity, NOT_NEGATIVE } from './entity.ts';
import { decodedImage } from './images.ts';
import { curvedProduct, eachChannel, type Product, peakOfMaps, plain, times } from './product.ts';

const WITHOUT_MODEL: readonly string[] = 'bilerp directionmix dots fbm marble ptex windy wrinkled'.split(' ');

export class Textures {
  readonly assets: Assets;
  private readonly named: Description['textures'];
  private readonly built: Map<Entity, Product> = new Map();
  private depth: number = 0;

  constructor(named: Description['textures'], assets: Assets) {
    this.named = named;
    this.assets = assets;
  }

  /** A parameter that is a constant or names a texture. */
  value(entity: Entity, name: string, kind: TextureKind, fallback: number | Triple): Product {
    const parameter = entity.take(name, ['texture', ...(kind === 'float' ? ['float'] : COLOR_TYPES)]);
    if (parameter === undefined) return plain(typeof fallback === 'number' ? grey(fallback) : fallback);
    if (parameter.type === 'float') return plain(grey(entity.float(name, 0)));
    if (parameter.type !== 'texture') return plain(readColor(entity, name, 'surface', this.assets) ?? grey(0));
    const wanted = { name: String(parameter.values[0]), place: parameter.place };
    return this.texture(lookUp(this.named[kind], `${kind} texture`, wanted), kind);
  }

  /** As `value`, clamped from 0 to 1 as pbrt clamps it. */
  fraction(entity: Entity, name: string, kind: TextureKind, fallback: number): Product {
    return clampedToOne(this.value(entity, name, kind, fallback), entity, name);
  }

  /** As `value`, for what cannot vary. */
  constant(entity: Entity, name: string, kind: TextureKind, fallback: number | Triple): Triple {
    const { constant, maps } = this.value(entity, name, kind, fallback);
    if (maps.length === 0) return constant;
    entity.standIn('varies over the surface, which is not supported', 'its default is used', name);
    return typeof fallback === 'number' ? grey(fallback) : fallback;
  }

  private texture(entity: Entity, kind: TextureKind): Product {
    const known = this.built.get(entity);
    if (known) return known;
    const limit = LIMITS.pbrtTextureDepth;
    if (++this.depth > limit) throw entity.fault(`is made of itself, or lies more than ${limit} textures deep`);
    const product = this.build(entity, kind);
    if (product.maps.length > limit) throw entity.fault(`multiplies more than ${limit} textures`);
    if (!product.constant.every((each) => Number.isFinite(Math.fround(each)))) throw entity.fault('passes 3.4e38');
    this.depth--;
    entity.finish();
    this.built.set(entity, product);
    return product;
  }

  private build(entity: Entity, kind: TextureKind): Product {
    switch (entity.type) {
      case 'constant':
        return this.value(entity, 'value', kind, 1);
      case 'scale':
        return times(this.value(entity, 'tex', kind, 1), this.value(entity, 'scale', 'float', 1));
      case 'mix':
        return this.mix(entity, kind);
      case 'checkerboard':
        return this.checkerboard(entity, kind);
      case 'imagemap':
        return this.imageMap(entity, kind);
    }
    if (WITHOUT_MODEL.includes(entity.type)) entity.standIn('is not supported', 'it is 0.5 everywhere');
    else entity.refuse('is unknown');
    entity.skipRest();
    return plain(grey(0.5));
  }

  private mix(entity: Entity, kind: TextureKind): Product {
    const [first, second] = [this.value(entity, 'tex1', kind, 0), this.value(entity, 'tex2', kind, 1)];
    const amount = this.value(entity, 'amount', 'float', 0.5);
    const [a, b, t] = [first.constant, second.constant, amount.constant[0]];
    if (first.maps.length + second.maps.length + amount.maps.length === 0) {
      return plain(eachChannel(a, (value, c) => value + t * (b[c] - value)));
    }
    if (first.maps.length === 0 && a.every((value) => value === 0)) return times(second, amount);
    entity.standIn('mixes textures, which is not supported', `only "tex${t < 0.5 ? 1 : 2}" is used`);
    return t < 0.5 ? first : second;
  }

  private checkerboard(entity: Entity, kind: TextureKind): Product {
    if (entity.integer('dimension', 2, [2, 3]) === 3) entity.standIn('is 3', 'it is taken as 2', 'dimension');
    const colors = [this.constant(entity, 'tex1', kind, 1), this.constant(entity, 'tex2', kind, 0)] as const;
    if (colors.flat().some((value) => value < 0)) throw entity.fault('has a negative square; expected at least 0');
    const [a, , c, , e, f] = readMapping(entity);
    const transform: UvTransform = [a / 2, 0, c / 2, 0, e / 2, f / 2];
    return { constant: grey(1), maps: [{ type: 'checkerboard', colors, transform, uvSet: 0 }] };
  }

  private imageMap(entity: Entity, kind: TextureKind): Product {
    const [a, , c, , e, f] = readMapping(entity);
    const image = decodedImage(entity, kind === 'float', this.assets);
    const map: ImageTexture = { ...image, ...readSampling(entity), transform: [a, 0, c, 0, -e, 1 - f] };
    const factor = entity.float('scale', 1, kind === 'float' ? undefined : NOT_NEGATIVE);
    const scaled = { constant: grey(factor), maps: [map] };
    if (!entity.bool('invert', false)) return scaled;
    return curvedProduct(scaled, 'inverted', (value) => Math.max(1 - value, 0)) ?? scaled;
  }
}

export function clampedToOne(value: Product, entity: Entity, name: string): Product {
  const { constant, maps } = value;
  const peak = Math.max(...constant) * peakOfMaps(value);
  const positive = eachChannel(constant, (each) => Math.max(each, 0));
  if (peak <= 1 && Math.max(...constant) <= 1) return { constant: positive, maps };
  const clamped = curvedProduct(value, 'clamped', (each) => Math.min(Math.max(each, 0), 1));
  if (clamped) return clamped;
  entity.standIn('is a product that may pass 1', 'it is dimmed so that it cannot', name);
  return { constant: eachChannel(positive, (each) => each / Math.max(peak, ...constant)), maps };
}

/** From our (u, v) to pbrt's (s, t). */
function readMapping(entity: Entity): UvTransform {
  const mapping = entity.string('mapping', 'uv');
  if (mapping !== 'uv') {
    entity.standIn(`is ${quote(mapping)}, which is not supported`, "the shape's (u, v) is used", 'mapping');
    for (const name of ['v1', 'v2']) entity.numbers(name, 'vector3', 3);
  }
  const [uScale, vScale] = [entity.float('uscale', 1), entity.float('vscale', 1)];
  return [uScale, 0, entity.float('udelta', 0), 0, -vScale, vScale + entity.float('vdelta', 0)];
}

function readSampling(entity: Entity): Pick<ImageTexture, 'wrap' | 'filter'> {
  const [written, filter] = [entity.string('wrap', 'repeat'), entity.string('filter', 'bilinear')];
  const wrap = written === 'repeat' ? written : 'clamp';
  if (wrap !== written) entity.standIn(`is ${quote(written)}, which is not supported`, 'it is "clamp"', 'wrap');
  if (filter !== 'point' && filter !== 'bilinear') entity.hints('filter');
  entity.hints('maxanisotropy');
  return { wrap: [wrap, wrap], filter: filter === 'point' ? 'nearest' : 'bilinear' };
}

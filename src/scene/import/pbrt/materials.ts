/** pbrt's materials. */

import { LIMITS } from '../../limits.ts';
import type { Layer, Mapped } from '../../material.ts';
import { METALS } from '../../metals.ts';
import type { Triple } from '../../scene.ts';
import { grey } from './colors.ts';
import { type Description, lookUp, type Name } from './description.ts';
import { Entity } from './entity.ts';
import { imageTexture, requireFilename } from './images.ts';
import { GLASSES } from './named-spectra.ts';
import { eachChannel, type Product } from './product.ts';
import { readRoughness } from './roughness.ts';
import type { Textures } from './textures.ts';

const WHITE: Triple = grey(1);
const INTERFACES: readonly string[] = ['interface', 'none', ''];

export class Materials {
  private readonly named: Description['materials'];
  private readonly textures: Textures;
  private readonly built: Map<Entity, Layer> = new Map();
  private depth: number = 0;

  constructor(named: Description['materials'], textures: Textures) {
    this.named = named;
    this.textures = textures;
  }

  /** Undefined for an interface, which only bounds media. */
  layer(material: Entity | Name): Layer | undefined {
    const entity = material instanceof Entity ? material : lookUp(this.named, 'material', material);
    if (INTERFACES.includes(entity.type)) return void entity.finish();
    const layer = this.built.get(entity) ?? { ...this.scattering(entity), ...readRelief(entity, this.textures) };
    entity.finish();
    this.built.set(entity, layer);
    return layer;
  }

  private scattering(entity: Entity): Layer {
    const { textures } = this;
    switch (entity.type) {
      case 'diffuse':
        return diffuse(entity, textures);
      case 'conductor':
        return conductor(entity, textures, '');
      case 'dielectric':
        return dielectric(entity, textures);
      case 'thindielectric':
        return { type: 'thin-dielectric', ior: readIor(entity, textures), color: WHITE, specularColor: WHITE };
      case 'mix':
        return this.mix(entity);
    }
    const layer = standInFor(entity, textures);
    entity.skipRest();
    return layer;
  }

  private mix(entity: Entity): Layer {
    const tooDeep = `is a mix of itself, or of more than ${LIMITS.blendDepth} mixes one within another`;
    if (++this.depth > LIMITS.blendDepth) throw entity.fault(tooDeep);
    const names = entity.strings('materials', 2) ?? [];
    const [first, second] = names.map((name) => this.layer({ name, place: entity.place }));
    if (!first || !second) throw entity.fault('needs "string materials" with two names, neither of an interface');
    this.depth--;
    const { constant, maps } = this.textures.fraction(entity, 'amount', 'float', 0.5);
    const layer: Layer = { type: 'blend', materials: [first, second], weight: constant[0], ...mapped('weight', maps) };
    if (depthOf(layer) > LIMITS.blendDepth) throw entity.fault(tooDeep);
    return layer;
  }
}

function depthOf(layer: Layer): number {
  return layer.type === 'blend' ? 1 + Math.max(...layer.materials.map(depthOf)) : 0;
}

function mapped(name: Mapped, maps: Product['maps']): Pick<Layer, 'maps'> {
  return maps.length > 0 ? { maps: { [name]: maps } } : {};
}

function diffuse(entity: Entity, textures: Textures): Layer & { type: 'diffuse' } {
  const { constant, maps } = textures.fraction(entity, 'reflectance', 'spectrum', 0.5);
  return { type: 'diffuse', color: constant, ...mapped('color', maps) };
}

function conductor(entity: Entity, textures: Textures, prefix: string): Layer {
  const smoothWhite = { type: 'conductor', color: WHITE, ...readRoughness(entity, textures, prefix) } as const;
  if (entity.peek('reflectance') === undefined) {
    const [eta, k] = (['eta', 'k'] as const).map((part) =>
      textures.constant(entity, prefix + part, 'spectrum', METALS.copper[part]),
    );
    if (Math.min(...eta, ...k) < 0 || Math.max(...eta, ...k) > LIMITS.ior) {
      throw entity.fault(`needs an "eta" and a "k" from 0 to ${LIMITS.ior}`);
    }
    return { ...smoothWhite, index: { eta: eachChannel(eta, (value) => Math.max(value, 1 / LIMITS.ior)), k } };
  }
  const { constant, maps } = textures.fraction(entity, 'reflectance', 'spectrum', 1);
  if (maps.length === 0) return { ...smoothWhite, index: { eta: WHITE, k: eachChannel(constant, extinctionFor) } };
  entity.standIn('varies over the surface', 'it tints a mirror, which is no brighter at grazing angles', 'reflectance');
  return { ...smoothWhite, color: constant, maps: { ...smoothWhite.maps, color: maps } };
}

/** The k with which an eta of 1 has this reflectance head on. */
function extinctionFor(reflectance: number): number {
  const r = Math.min(reflectance, 0.9999);
  return 2 * Math.sqrt(r / (1 - r));
}

function dielectric(entity: Entity, textures: Textures): Layer {
  const clear = { color: WHITE, specularColor: WHITE, absorption: grey(0) };
  return { type: 'dielectric', ior: readIor(entity, textures), ...clear, ...readRoughness(entity, textures) };
}

function readIor(entity: Entity, textures: Textures): number {
  const eta = entity.peek('eta');
  const isNumber = eta?.type === 'float' || eta?.type === 'texture';
  const channels = textures.constant(entity, 'eta', isNumber ? 'float' : 'spectrum', 1.5);
  const ior = channels[1];
  if (!(ior >= 1 / LIMITS.ior && ior <= LIMITS.ior)) {
    throw entity.fault(`is ${ior}; expected from ${1 / LIMITS.ior} to ${LIMITS.ior}`, 'eta');
  }
  if (GLASSES.has(String(eta?.values[0])) || channels.some((each) => Math.abs(each - ior) > 1e-4)) {
    entity.standIn('varies with wavelength, and dispersion is not supported', `it is ${ior.toFixed(4)}`, 'eta');
  }
  return ior;
}

function standInFor(entity: Entity, textures: Textures): Layer {
  switch (entity.type) {
    case 'coateddiffuse': {
      entity.standIn('is not supported', "Mitsuba's plastic stands in for it");
      const { alpha, maps } = readRoughness(entity, textures);
      const width = maps.alpha ? alpha[0] / 2 : Math.sqrt(alpha[0] * alpha[1]);
      const coat = { ior: Math.max(readIor(entity, textures), 1.001), alpha: width, specularColor: WHITE };
      return { ...diffuse(entity, textures), type: 'plastic', ...coat, distribution: 'ggx', nonlinear: true };
    }
    case 'coatedconductor':
      entity.standIn('is not supported', 'the bare conductor stands in for it');
      return conductor(entity, textures, 'conductor.');
    case 'diffusetransmission':
    case 'subsurface':
    case 'hair':
    case 'measured':
      entity.standIn('is not supported', 'a diffuse surface of its "reflectance" stands in for it');
      return diffuse(entity, textures);
  }
  entity.refuse('is unknown');
  return { type: 'diffuse', color: grey(0.5) };
}

/** As in pbrt, a normal map wins over a displacement. */
function readRelief(entity: Entity, textures: Textures): Pick<Layer, 'relief'> {
  if (entity.type === 'mix') return {};
  if (entity.peek('normalmap')) {
    entity.hints('displacement');
    const texture = imageTexture(requireFilename(entity, 'normalmap'), 'linear', textures.assets);
    return { relief: { type: 'normal', texture, scale: 1 } };
  }
  const { constant, maps } = textures.value(entity, 'displacement', 'float', 0);
  const [texture] = maps;
  if (texture === undefined || constant[0] === 0) return {};
  if (maps.length === 1 && texture.type === 'image' && texture.filter === 'bilinear') {
    const channel = texture.channel === 'rgb' ? 'r' : texture.channel;
    return { relief: { type: 'bump', texture: { ...texture, channel }, scale: constant[0] } };
  }
  entity.standIn('is not one filtered image', 'it is left out', 'displacement');
  return {};
}

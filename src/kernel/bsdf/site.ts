/** From a hit to the material that scatters there, and the frame in which it does. */

import type { u32 } from '../../lang/index.ts';
import { features, NONE } from '../bindings.ts';
import { ownTangents, tangentsOf } from '../geometry/chart.ts';
import type { Hit } from '../geometry/ray.ts';
import type { Surface } from '../geometry/surface.ts';
import { type Basis, basisAbout, toBasis } from '../math/basis.ts';
import { dot, type Vec3, vec3 } from '../math/vector.ts';
import { basisAlong, liesOnSecondUv, reliefNormal } from '../texture/relief.ts';
import { type Coordinates, colorAt } from '../texture/texture.ts';
import { chooseLayer } from './blend.ts';
import { BLEND, isKind, METALLIC_ROUGHNESS, type Spot } from './material.ts';
import { coatRelief } from './metallic-roughness.ts';
import { hasTrait, type Material, ORIENTED, readMaterial } from './record.ts';

interface ShadingFrame {
  readonly basis: Basis;
  /** In world space. */
  readonly coatNormal: Vec3;
}

// No constant NONE may reach a read here, even a guarded one: NVIDIA's GLSL compiler refuses that as out of bounds.

/** Whether the tangents are those of the second uvs. The base's relief decides, or else the coat's. */
function usesSecondUv(material: Material): boolean {
  if (isKind(material, METALLIC_ROUGHNESS) && material.relief === NONE) return liesOnSecondUv(coatRelief(material));
  return liesOnSecondUv(material.relief);
}

/**
 * The normal of an emitter's clear coat.
 * @outlined
 */
export function coatNormalAt(hit: Hit, surface: Surface, at: Coordinates, incoming: Vec3): Vec3 {
  const material = readMaterial(surface.material);
  if (!features.tangents || coatRelief(material) === NONE) return surface.shadingNormal;
  const tangents = ownTangents(hit, surface, usesSecondUv(material));
  return reliefNormal(coatRelief(material), surface.shadingNormal, tangents, at, incoming);
}

/** @outlined */
function orientedFrame(offset: u32, hit: Hit, surface: Surface, at: Coordinates, incoming: Vec3): ShadingFrame {
  const material = readMaterial(offset);
  const tangents = tangentsOf(hit, surface, usesSecondUv(material));
  const normal = reliefNormal(material.relief, surface.shadingNormal, tangents, at, incoming);
  let coatNormal = surface.shadingNormal;
  if (isKind(material, METALLIC_ROUGHNESS))
    coatNormal = reliefNormal(coatRelief(material), surface.shadingNormal, tangents, at, incoming);
  return { basis: basisAlong(normal, tangents.tangent), coatNormal };
}

/** `material` is the one at `offset`. */
function frameAt(
  offset: u32,
  material: Material,
  hit: Hit,
  surface: Surface,
  at: Coordinates,
  incoming: Vec3,
): ShadingFrame {
  if (features.tangents && hasTrait(material, ORIENTED)) return orientedFrame(offset, hit, surface, at, incoming);
  return { basis: basisAbout(surface.shadingNormal), coatNormal: surface.shadingNormal };
}

export interface Site {
  /** That of the side which was hit, and no blend. */
  readonly material: Material;
  readonly spot: Spot;
  readonly basis: Basis;
}

/** `own` is the surface's material, and `word` a random one that settles blends. */
export function siteOf(own: Material, hit: Hit, surface: Surface, at: Coordinates, incoming: Vec3, word: u32): Site {
  const fromBehind = features.materials && own.back !== NONE && dot(incoming, surface.normal) >= 0;
  let offset = fromBehind ? own.back : surface.material;
  if (isKind(layerAt(offset, own), BLEND)) offset = chooseLayer(offset, at, word);
  const material = layerAt(offset, own);
  const oriented = frameAt(offset, material, hit, surface, at, incoming);
  const color = colorAt({ value: material.color, map: material.colorMap }, at);
  const tilted = features.tangents && hasTrait(material, ORIENTED);
  const coatNormal = tilted ? toBasis(oriented.basis, oriented.coatNormal) : vec3(0, 0, 1);
  return { material, spot: { color, at, coatNormal }, basis: oriented.basis };
}

function layerAt(offset: u32, own: Material): Material {
  if (features.materials) return readMaterial(offset);
  return own;
}

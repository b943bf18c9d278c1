/** The three families of MTL material: Phong, glass and physically based. docs/meshes.md has the table. */

import type { Layer } from '../material.ts';
import type { Triple } from '../scene.ts';
import { type Microfacets, perceptualRoughness, phongMicrofacets, tracedMicrofacets } from './mtl-roughness.ts';
import {
  BLACK,
  constant,
  eachChannel,
  isBlack,
  type MtlSurface,
  peak,
  type Varying,
  WHITE,
  withMaps,
} from './mtl-surface.ts';

const COMMON_IOR = 1.5;
/** The `Ks` that leaves a dielectric's Fresnel reflection as it is, in Blender's Principled BSDF. */
const NEUTRAL_SPECULAR: Triple = [0.5, 0.5, 0.5];
/** Values of `illum` that Blender writes for a material with some metal. */
const BLENDERS_METAL = [3, 6];
/** Two colours that add up to 1 may pass it by this much, once written with six decimals. */
const ROUNDING = 2e-6;

function diffuse(color: Varying<Triple>): Layer {
  return withMaps({ type: 'diffuse', color: color.value }, { color });
}

function reflector(color: Varying<Triple>, { roughness, alpha }: Microfacets): Layer {
  return withMaps({ type: 'conductor', color: color.value, ...roughness }, { color, alpha });
}

/** The same hue, with `brightness` as its largest channel. */
function scaledTo({ value, textures }: Varying<Triple>, brightness: number): Varying<Triple> {
  return { value: eachChannel(value, (channel) => (channel / peak(value)) * brightness), textures };
}

export function phong(surface: MtlSurface): Layer {
  const { specular = constant(BLACK), baseColor, isMirror } = surface;
  if (isBlack(specular)) return diffuse(baseColor);
  const facets = isMirror ? tracedMicrofacets : phongMicrofacets;
  if (isBlack(isMirror ? surface.diffuse : baseColor)) return reflector(specular, facets(surface));
  const sum = peak(baseColor.value) + peak(specular.value);
  if (!isMirror && sum > 1 + ROUNDING) return coated(surface, specular);
  // Each colour is raised by as much as its weight lowers it, so that the blend is the plain sum of the two.
  const brightness = Math.min(sum, 1);
  return {
    type: 'blend',
    materials: [diffuse(scaledTo(baseColor, brightness)), reflector(scaledTo(specular, brightness), facets(surface))],
    weight: peak(specular.value) / sum,
  };
}

/** Colours that add up to more than 1 are not both reflectances. `Ks` is then the strength of a coat's highlight. */
function coated(surface: MtlSurface, specularColor: Varying<Triple>): Layer {
  const color = surface.baseColor;
  const { alpha } = phongMicrofacets(surface);
  // Plastic's width takes no map.
  if (alpha.textures.length > 0) return physicallyBased(surface, specularColor);
  const coat = { ior: COMMON_IOR, alpha: alpha.value, distribution: 'beckmann', nonlinear: false } as const;
  return withMaps(
    { type: 'plastic', color: color.value, specularColor: specularColor.value, ...coat },
    { color, specularColor },
  );
}

/** `dissolve` thins only the diffuse layer: exporters lower it to say that the material is glass. */
export function glass(surface: MtlSurface, dissolve: number): Layer {
  const { values, specular = constant(BLACK), baseColor } = surface;
  for (const key of ['pm', 'pc']) {
    if (!surface.fraction(key)?.value) continue;
    values.unsupported(surface.texture(key) ? `map_${key}` : key, 'metal or a coat on glass', 'it is left out');
  }
  const ior = values.scalar('ni', 0.001, 10);
  if (ior === undefined) values.unsupported('illum', 'glass without an index Ni', `the index is ${COMMON_IOR}`);
  const { roughness, alpha } = tracedMicrofacets(surface);
  const specularColor = isBlack(specular) ? constant(WHITE) : scaledTo(specular, 1);
  // Tf filters what passes through the object, which crosses two surfaces.
  const colors = { color: eachChannel(transmissionFilter(surface), Math.sqrt), specularColor: specularColor.value };
  const clear: Layer = withMaps(
    { type: 'dielectric', ior: ior ?? COMMON_IOR, ...colors, absorption: BLACK, ...roughness },
    { specularColor, alpha },
  );
  const weight = isBlack(surface.diffuse) ? 0 : dissolve * peak(baseColor.value);
  return weight === 0 ? clear : { type: 'blend', materials: [clear, diffuse(scaledTo(baseColor, 1))], weight };
}

function transmissionFilter({ values }: MtlSurface): Triple {
  const filter = values.reflectance('tf') ?? WHITE;
  if (peak(filter) > 0) return filter;
  values.unsupported('tf', 'glass that lets no light through', 'it is clear');
  return WHITE;
}

/** glTF's model, with the statements read as Blender reads them. */
export function physicallyBased(surface: MtlSurface, specularColor: Varying<Triple> = fresnelScale(surface)): Layer {
  const { values, baseColor: color } = surface;
  const metallic = surface.fraction('pm') ?? constant(blendersMetallic(surface));
  const clearcoat = surface.fraction('pc') ?? constant(0);
  const transmission = surface.isBlenders && surface.has('pr') ? peak(values.reflectance('tf') ?? BLACK) : 0;
  if (isBlack(specularColor) && metallic.value + clearcoat.value + transmission === 0) return diffuse(color);
  if (values.scalar('aniso', 0, 1)) values.unsupported('aniso', 'anisotropy', 'it is left out');
  const roughness = perceptualRoughness(surface);
  const clearcoatRoughness = surface.fraction('pcr') ?? constant(0);
  const index = values.scalar('ni', 0, 10) ?? 1;
  return withMaps(
    {
      type: 'metallic-roughness',
      color: color.value,
      metallic: metallic.value,
      roughness: roughness.value,
      ior: index > 1 ? index : COMMON_IOR,
      specular: isBlack(specularColor) ? 0 : 1,
      specularColor: specularColor.value,
      transmission,
      volume: transmission > 0,
      absorption: BLACK,
      clearcoat: clearcoat.value,
      clearcoatRoughness: clearcoatRoughness.value,
    },
    { color, metallic, roughness, specularColor, clearcoat, clearcoatRoughness },
  );
}

function fresnelScale({ specular = constant(NEUTRAL_SPECULAR) }: MtlSurface): Varying<Triple> {
  return { ...specular, value: eachChannel(specular.value, (channel) => 2 * channel) };
}

/** Without the PBR extension, Blender writes its metallic value as `Ka`. */
function blendersMetallic({ isBlenders, illum, values }: MtlSurface): number {
  return isBlenders && BLENDERS_METAL.includes(illum) ? peak(values.reflectance('ka') ?? WHITE) : 0;
}

/** A sheet as a glTF material, with the extensions that its values need. */

import type { Document, Material as GltfMaterial } from '@gltf-transform/core';
import {
  KHRMaterialsClearcoat,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsIOR,
  KHRMaterialsSpecular,
  KHRMaterialsTransmission,
  KHRMaterialsVolume,
} from '@gltf-transform/extensions';
import { isMasked } from '../convert/layers.ts';
import type { StandIn } from '../convert/losses.ts';
import type { NormalMap } from '../scene/material.ts';
import { peakOf } from './png.ts';
import type { Sheet } from './sheets.ts';
import type { Slot, Textures } from './textures.ts';
import { sourcesOf, Values } from './values.ts';

interface Context {
  readonly document: Document;
  readonly material: GltfMaterial;
  readonly sheet: Sheet;
  readonly values: Values;
  readonly standIn: StandIn;
}

/** Each sets some constants, and gives the slots of their textures. */
type Part = (context: Context) => Slot[];

const NOTHING = undefined;

function base({ material, sheet, values }: Context): Slot[] {
  const [color, opacity] = [values.color('color'), values.number('opacity')];
  const [metallic, roughness] = [values.number('metallic'), values.number('roughness')];
  const [red, green, blue] = color.constant.map((value) => Math.min(1, value));
  material.setBaseColorFactor([red, green, blue, opacity.constant]).setDoubleSided(sheet.doubleSided);
  material.setMetallicFactor(metallic.constant).setRoughnessFactor(roughness.constant);
  if (sheet.cutoff !== undefined) material.setAlphaMode('MASK').setAlphaCutoff(sheet.cutoff);
  else if (isMasked(sheet)) material.setAlphaMode('BLEND');
  return [
    {
      set: (texture) => material.setBaseColorTexture(texture).getBaseColorTextureInfo(),
      sources: [...color.sources, ...opacity.sources],
      srgb: true,
    },
    {
      set: (texture) => material.setMetallicRoughnessTexture(texture).getMetallicRoughnessTextureInfo(),
      sources: [NOTHING, ...roughness.sources, ...metallic.sources],
    },
  ];
}

function emission({ document, material, values }: Context): Slot[] {
  const { constant, sources } = values.color('emission');
  const peak = Math.max(...constant);
  if (peak === 0) return [];
  material.setEmissiveFactor([constant[0] / peak, constant[1] / peak, constant[2] / peak]);
  if (peak !== 1) {
    const strength = document.createExtension(KHRMaterialsEmissiveStrength).createEmissiveStrength();
    material.setExtension(strength.extensionName, strength.setEmissiveStrength(peak));
  }
  return [{ set: (texture) => material.setEmissiveTexture(texture).getEmissiveTextureInfo(), sources, srgb: true }];
}

/** A reversed sheet keeps its tangents, so its normals must lean the other way. */
function normalsOf(
  { texture, scale }: NormalMap,
  { sheet, standIn }: Context,
): Pick<Slot, 'sources'> & { scale: number } {
  const sources = sourcesOf([texture], standIn);
  if (texture.type === 'vertex-colors') standIn('glTF has no normal map of vertex colours', 'it is left out');
  if (sources.some((source) => peakOf(source) > 1))
    standIn("glTF's normal maps end at 1", 'the texels are scaled down');
  return { sources, scale: sheet.side === 'front' ? scale : -scale };
}

function relief(context: Context): Slot[] {
  const { material, sheet, standIn } = context;
  if (sheet.relief?.type === 'bump') standIn('glTF has no bump map', 'it is left out');
  if (sheet.relief?.type !== 'normal') return [];
  const { sources, scale } = normalsOf(sheet.relief, context);
  return [
    { set: (texture) => material.setNormalScale(scale).setNormalTexture(texture).getNormalTextureInfo(), sources },
  ];
}

function specular({ document, material, sheet, values }: Context): Slot[] {
  if (sheet.ior !== 1.5) {
    const index = document.createExtension(KHRMaterialsIOR).createIOR();
    material.setExtension(index.extensionName, index.setIOR(sheet.ior));
  }
  const [share, tint] = [values.number('specular'), values.color('specularColor')];
  const untextured = !share.sources[0] && !tint.sources[0];
  if (untextured && [share.constant, ...tint.constant].every((value) => value === 1)) return [];
  const lobe = document.createExtension(KHRMaterialsSpecular).createSpecular();
  material.setExtension(
    lobe.extensionName,
    lobe.setSpecularFactor(share.constant).setSpecularColorFactor(tint.constant),
  );
  return [
    {
      set: (texture) => lobe.setSpecularTexture(texture).getSpecularTextureInfo(),
      sources: [NOTHING, NOTHING, NOTHING, ...share.sources],
    },
    {
      set: (texture) => lobe.setSpecularColorTexture(texture).getSpecularColorTextureInfo(),
      sources: tint.sources,
      srgb: true,
    },
  ];
}

function transmission({ document, material, values }: Context): Slot[] {
  const { constant, sources } = values.number('transmission');
  if (constant === 0) return [];
  const lobe = document.createExtension(KHRMaterialsTransmission).createTransmission();
  material.setExtension(lobe.extensionName, lobe.setTransmissionFactor(constant));
  return [{ set: (texture) => lobe.setTransmissionTexture(texture).getTransmissionTextureInfo(), sources }];
}

/** To a ray tracer, any thickness above 0 says only that the surface bounds a volume. */
function volume({ document, material, sheet }: Context): Slot[] {
  if (!sheet.volume) return [];
  const inside = document.createExtension(KHRMaterialsVolume).createVolume().setThicknessFactor(1);
  const strongest = Math.max(...sheet.absorption);
  if (strongest > 0) {
    const [red, green, blue] = sheet.absorption.map((coefficient) => Math.exp(-coefficient / strongest));
    inside.setAttenuationDistance(1 / strongest).setAttenuationColor([red, green, blue]);
  }
  material.setExtension(inside.extensionName, inside);
  return [];
}

function clearcoat(context: Context): Slot[] {
  const { document, material, sheet, values } = context;
  if (sheet.clearcoat === 0) return [];
  const [share, roughness] = [values.number('clearcoat'), values.number('clearcoatRoughness')];
  const coat = document.createExtension(KHRMaterialsClearcoat).createClearcoat();
  coat.setClearcoatFactor(share.constant).setClearcoatRoughnessFactor(roughness.constant);
  material.setExtension(coat.extensionName, coat);
  const { sources = [], scale = 1 } = sheet.clearcoatNormalMap ? normalsOf(sheet.clearcoatNormalMap, context) : {};
  coat.setClearcoatNormalScale(scale);
  return [
    { set: (texture) => coat.setClearcoatTexture(texture).getClearcoatTextureInfo(), sources: share.sources },
    {
      set: (texture) => coat.setClearcoatRoughnessTexture(texture).getClearcoatRoughnessTextureInfo(),
      sources: [NOTHING, ...roughness.sources],
    },
    { set: (texture) => coat.setClearcoatNormalTexture(texture).getClearcoatNormalTextureInfo(), sources },
  ];
}

const PARTS: readonly Part[] = [base, emission, relief, specular, transmission, volume, clearcoat];

export function gltfMaterial(document: Document, textures: Textures, sheet: Sheet, standIn: StandIn): GltfMaterial {
  const material = document.createMaterial();
  const context = { document, material, sheet, values: new Values(sheet, standIn), standIn };
  for (const slot of PARTS.flatMap((part) => part(context))) textures.fill(slot, standIn);
  return material;
}

/** Each model of scattering as one of Mitsuba's BSDFs. Those that transmit no light have only a front. */

import { alphaOfFuzz } from '../convert/layers.ts';
import type { Blend, Conductor, Dielectric, Layer, Mapped, MetallicRoughness, Plastic } from '../scene/material.ts';
import type { Triple } from '../scene/scene.ts';
import type { Inputs } from './inputs.ts';
import { bsdf, property, type Xml } from './xml.ts';

type Maps = Pick<Layer, 'maps'>;

function indices(ior: number): Xml {
  return [...property('float', 'int_ior', ior), ...property('float', 'ext_ior', 1)];
}

function tint<Key extends Mapped>(name: string, layer: Maps & Record<Key, Triple>, key: Key, inputs: Inputs): Xml {
  return inputs.color(name, layer[key], layer.maps?.[key]);
}

/** Empty for a smooth surface. */
function microfacets({ alpha, distribution, masking, maps }: (Conductor | Dielectric) & Maps, inputs: Inputs): Xml {
  if (!alpha.some(Boolean)) return [];
  if (masking === 'correlated') inputs.standIn('Mitsuba has no correlated masking', 'separable masking stands in');
  return [
    ...property('string', 'distribution', distribution),
    ...inputs.number('alpha_u', alpha[0], maps?.alpha, 0),
    ...inputs.number('alpha_v', alpha[1], maps?.alpha, 1),
  ];
}

function smoothOrRough(type: string, roughness: Xml, ...children: readonly Xml[]): Xml {
  return bsdf(roughness.length > 0 ? `rough${type}` : type, roughness, ...children);
}

/** Mitsuba's default index reflects everything. */
function conductor(layer: Conductor & Maps, inputs: Inputs): Xml {
  const index = layer.index ? [property('rgb', 'eta', layer.index.eta), property('rgb', 'k', layer.index.k)] : [];
  const color = tint('specular_reflectance', layer, 'color', inputs);
  return smoothOrRough('conductor', microfacets(layer, inputs), color, ...index);
}

function sheetTints(layer: Maps & Pick<Dielectric, 'ior' | 'color' | 'specularColor'>, inputs: Inputs): Xml {
  return [
    ...indices(layer.ior),
    ...tint('specular_reflectance', layer, 'specularColor', inputs),
    ...tint('specular_transmittance', layer, 'color', inputs),
  ];
}

/** Mitsuba fits what a smooth coat reflects from within. The fit brightens the base by 0.3% here, and soon by far more. */
const HIGHEST_FITTED_IOR: number = 2.1;

function plastic(layer: Plastic & Maps, inputs: Inputs): Xml {
  if (layer.alpha === 0 && layer.ior > HIGHEST_FITTED_IOR) {
    inputs.standIn(
      `Mitsuba overstates smooth plastic with an ior above ${HIGHEST_FITTED_IOR}`,
      'its base is too bright',
    );
  }
  const roughness = [
    ...property('string', 'distribution', layer.distribution),
    ...property('float', 'alpha', layer.alpha),
  ];
  return smoothOrRough(
    'plastic',
    layer.alpha > 0 ? roughness : [],
    indices(layer.ior),
    tint('diffuse_reflectance', layer, 'color', inputs),
    tint('specular_reflectance', layer, 'specularColor', inputs),
    property('boolean', 'nonlinear', layer.nonlinear),
  );
}

function principled(layer: MetallicRoughness & Maps, inputs: Inputs): Xml {
  inputs.standIn('Mitsuba has no metallic-roughness as glTF gives it', 'its principled model stands in');
  const number = (name: string, key: 'metallic' | 'roughness' | 'transmission' | 'clearcoat'): Xml =>
    layer[key] > 0 ? inputs.number(name, layer[key], layer.maps?.[key]) : [];
  const roughness = inputs.number('roughness', layer.roughness, layer.maps?.roughness);
  const shared = [tint('base_color', layer, 'color', inputs), roughness, number('spec_trans', 'transmission')];
  const eta = property('float', 'eta', layer.ior);
  if (layer.transmission > 0 && !layer.volume) return bsdf('principledthin', ...shared, eta);
  const gloss = property('float', 'clearcoat_gloss', 1 - layer.clearcoatRoughness);
  return bsdf('principled', ...shared, eta, number('metallic', 'metallic'), number('clearcoat', 'clearcoat'), gloss);
}

export function scatteringXml(layer: Exclude<Layer, Blend>, inputs: Inputs): Xml {
  switch (layer.type) {
    case 'diffuse':
      return bsdf('diffuse', tint('reflectance', layer, 'color', inputs));
    case 'fuzzy-metal': {
      if (layer.fuzz > 0 && inputs.plugins.allowed) {
        return inputs.plugins.bsdf(
          'fuzzy_metal',
          tint('color', layer, 'color', inputs),
          property('float', 'fuzz', layer.fuzz),
        );
      }
      const color = tint('specular_reflectance', layer, 'color', inputs);
      if (layer.fuzz === 0) return bsdf('conductor', color);
      inputs.standIn('Mitsuba has no fuzzy-metal with a fuzz above 0', 'a rough conductor of like spread stands in');
      return bsdf('roughconductor', color, property('float', 'alpha', alphaOfFuzz(layer.fuzz)));
    }
    case 'glass':
      if (inputs.plugins.allowed) return inputs.plugins.bsdf('glass', property('float', 'ior', layer.ior));
      inputs.standIn(
        "Mitsuba has no glass with Schlick's reflectance",
        'a dielectric with exact Fresnel terms stands in',
      );
      return bsdf('dielectric', indices(layer.ior));
    case 'conductor':
      return conductor(layer, inputs);
    case 'dielectric':
      // Between equal indices no facet bends a ray, and Mitsuba refuses to have any.
      return smoothOrRough('dielectric', layer.ior === 1 ? [] : microfacets(layer, inputs), sheetTints(layer, inputs));
    case 'thin-dielectric':
      return bsdf('thindielectric', sheetTints(layer, inputs));
    case 'plastic':
      return plastic(layer, inputs);
    case 'metallic-roughness':
      return principled(layer, inputs);
  }
}

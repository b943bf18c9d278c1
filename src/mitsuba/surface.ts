/** Materials as Mitsuba's BSDFs and emitters. */

import type { Material } from '../scene/scene.ts';
import { element, property, type Xml } from './xml.ts';

/** Returns only if the user accepts stand-ins. Both arguments are clauses. */
export type StandIn = (problem: string, standIn: string) => void;

export function emits(material: Material): boolean {
  return material.emission.some(Boolean);
}

/** Gives reflections at normal incidence the mean square deflection of fuzzy metal: 4 alpha^2 = 2/3 fuzz^2. */
function beckmannAlpha(fuzz: number): number {
  return fuzz / Math.sqrt(6);
}

function bsdf(type: string, ...children: readonly Xml[]): Xml {
  return element('bsdf', { type }, ...children);
}

function scattering(material: Material, standIn: StandIn): Xml {
  switch (material.type) {
    case 'diffuse':
      return bsdf('twosided', bsdf('diffuse', property('rgb', 'reflectance', material.color)));
    case 'fuzzy-metal': {
      const color = property('rgb', 'specular_reflectance', material.color);
      if (material.fuzz === 0) return bsdf('twosided', bsdf('conductor', color));
      standIn('Mitsuba has no fuzzy-metal with a fuzz above 0', 'a rough conductor of like spread stands in');
      return bsdf('twosided', bsdf('roughconductor', color, property('float', 'alpha', beckmannAlpha(material.fuzz))));
    }
    case 'glass':
      standIn("Mitsuba has no glass with Schlick's reflectance", 'a dielectric with exact Fresnel terms stands in');
      return bsdf('dielectric', property('float', 'int_ior', material.ior), property('float', 'ext_ior', 1));
    default:
      throw new Error(`${material.type} cannot be exported`);
  }
}

export function surfaceXml(material: Material, standIn: StandIn): Xml {
  if (!emits(material)) return scattering(material, standIn);
  if (material.emitsBothSides) standIn('Mitsuba has no emitsBothSides', 'only the front emits');
  const emitter = element('emitter', { type: 'area' }, property('rgb', 'radiance', material.emission));
  return [...scattering(material, standIn), ...emitter];
}

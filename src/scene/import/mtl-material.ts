/** Maps MTL to our materials. docs/meshes.md has the table. */

import type { Material, Scattering, Triple } from '../scene.ts';
import { DEFAULT_MATERIAL } from './default-material.ts';
import type { MtlEntry } from './mtl.ts';
import { MtlValues } from './mtl-values.ts';
import type { StandIns } from './stand-ins.ts';
import { quote } from './text-scanner.ts';

const BLACK: Triple = [0, 0, 0];
const ANY = Number.MAX_VALUE;
const MAPPED = new Set('kd ks ke ns ni tf d tr illum pr pm'.split(' '));
/** Ambient light stands in for what a path tracer computes. The rest only tune features that are refused anyway. */
const WITHOUT_EFFECT = new Set('ka map_ka map_ns map_aat sharpness pcr aniso anisor'.split(' '));
const LAYERS = new Map([
  ['ps', 'a sheen'],
  ['pc', 'a clear coat'],
]);
const TEXTURE = /^(map_.*|bump|disp|decal|refl|norm)$/;

/** Values of `illum`. */
const MATTE = [0, 1];
const MIRROR = [3, 5, 8];
const MAYBE_GLASS = [4, 9];
const GLASS = [6, 7];

interface Surface {
  readonly illum: number;
  readonly diffuse: Triple | undefined;
  readonly specular: Triple;
  readonly opacity: number;
  /** The statement that gave the opacity. */
  readonly opacityKey: string;
}

export function convertMaterial(entry: MtlEntry, standIns: StandIns): Material {
  if (entry.conflict) {
    const problem = `material ${quote(entry.name)} is defined again, differently`;
    standIns.use(problem, 'the first definition is used', entry.conflict);
  }
  const values = new MtlValues(entry, standIns);
  for (const key of entry.statements.keys()) checkStatement(key, values);
  const surface = readSurface(values);
  const scattering = isGlass(surface, values) ? glass(surface, values) : opaque(surface, values);
  const emission = values.color('ke') ?? BLACK;
  return { ...scattering, emission, emitsBothSides: !isAll(emission, 0) };
}

function checkStatement(key: string, values: MtlValues): void {
  if (MAPPED.has(key) || WITHOUT_EFFECT.has(key)) return;
  const layer = LAYERS.get(key);
  if (layer !== undefined && !values.scalar(key, 0, ANY)) return;
  values.unsupported(key, layer ?? (TEXTURE.test(key) ? 'a texture' : 'an unknown statement'), 'it is left out');
}

function readSurface(values: MtlValues): Surface {
  const illum = values.illuminationModel() ?? 2;
  const dissolve = values.scalar('d', 0, 1);
  return {
    illum,
    diffuse: values.reflectance('kd'),
    specular: MATTE.includes(illum) ? BLACK : (values.reflectance('ks') ?? BLACK),
    opacity: dissolve ?? 1 - (values.scalar('tr', 0, 1) ?? 0),
    opacityKey: dissolve === undefined ? 'tr' : 'd',
  };
}

/** Maya writes `illum 4` on every material, so that alone does not make glass. */
function isGlass({ illum, diffuse = BLACK, opacity }: Surface, values: MtlValues): boolean {
  if (!MAYBE_GLASS.includes(illum)) return GLASS.includes(illum);
  return (opacity < 1 || isAll(diffuse, 0)) && (values.scalar('ni', 0, ANY) ?? 1) > 1;
}

function glass({ diffuse = BLACK, specular, opacity, opacityKey }: Surface, values: MtlValues): Scattering {
  const standIn = 'the glass is clear and smooth';
  if (!isAll(values.color('tf') ?? [1, 1, 1], 1)) values.unsupported('tf', 'tinted glass', standIn);
  if (!isAll(diffuse, 0)) values.unsupported('kd', 'a diffuse layer on glass', standIn);
  if (!isAllOrNothing(specular)) values.unsupported('ks', 'a tinted reflection on glass', standIn);
  if (opacity > 0 && opacity < 1) values.unsupported(opacityKey, 'partly opaque glass', standIn);
  if (values.scalar('pr', 0, 1)) values.unsupported('pr', 'rough glass', standIn);
  if (values.scalar('pm', 0, 1)) values.unsupported('pm', 'metallic glass', standIn);
  const ior = values.scalar('ni', 0.001, 10);
  if (ior === undefined) values.unsupported('illum', 'glass without an index Ni', 'the index is 1.5');
  return { type: 'glass', ior: ior ?? 1.5 };
}

function opaque({ illum, diffuse, specular, opacity, opacityKey }: Surface, values: MtlValues): Scattering {
  if (opacity < 1) values.unsupported(opacityKey, 'transparency', 'it is opaque');
  else if (MAYBE_GLASS.includes(illum) && !isAllOrNothing(values.color('tf') ?? BLACK)) {
    values.unsupported('tf', 'transparency', 'it is opaque');
  }
  const color = diffuse ?? DEFAULT_MATERIAL.color;
  const metallic = values.scalar('pm', 0, 1) ?? 0;
  if (metallic > 0) return standInFor('pm', 'a metallic layer', metallic >= 0.5 ? color : undefined, color, values);
  if (isAll(specular, 0)) return { type: 'diffuse', color };
  const isMirror = MIRROR.includes(illum);
  if (isMirror && isAll(diffuse ?? BLACK, 0)) {
    if (values.scalar('pr', 0, 1)) return standInFor('pr', 'a rough mirror', specular, color, values);
    return { type: 'fuzzy-metal', color: specular, fuzz: 0 };
  }
  // A Phong highlight is faint beside its Ks, so it gives way to any diffuse colour.
  const isMetal = isMirror ? Math.max(...specular) > Math.max(...color) : isAll(color, 0);
  const problem = isMirror ? 'a mirror over a diffuse colour' : 'a glossy highlight';
  return standInFor('ks', problem, isMetal ? specular : undefined, color, values);
}

/** Fuzzy metal if there is a `metal` colour, and otherwise diffuse. */
function standInFor(
  key: string,
  problem: string,
  metal: Triple | undefined,
  color: Triple,
  values: MtlValues,
): Scattering {
  values.unsupported(key, problem, metal ? 'it is fuzzy metal' : 'it is diffuse');
  if (metal === undefined) return { type: 'diffuse', color };
  // The Beckmann width that matches a Phong exponent (Walter et al., "Microfacet models for refraction", 2007).
  const fuzz = values.scalar('pr', 0, 1) ?? Math.sqrt(2 / ((values.scalar('ns', 0, ANY) ?? Infinity) + 2));
  return { type: 'fuzzy-metal', color: metal, fuzz };
}

function isAll(color: Triple, value: number): boolean {
  return color.every((channel) => channel === value);
}

function isAllOrNothing(color: Triple): boolean {
  return isAll(color, 0) || isAll(color, 1);
}

/** Mitsuba's BSDFs that hold no other. */

import { LIMITS } from '../../limits.ts';
import type { Conductor, Distribution, Layer, Mapped, Roughness } from '../../material.ts';
import type { Triple } from '../../scene.ts';
import { radianceColor } from '../pbrt/spectra.ts';
import type { StandIns } from '../stand-ins.ts';
import { quote } from '../text-scanner.ts';
import { conductorNamed, relativeIndex } from './indices.ts';
import type { Plugin } from './plugin.ts';
import { grey, type Input, type Textures } from './textures.ts';

export interface Reading {
  readonly textures: Textures;
  readonly standIns: StandIns;
}

type Convert = (plugin: Plugin, reading: Reading) => Promise<Layer>;

/** Mitsuba's rough surfaces are never smoother. */
const LEAST_ALPHA = 1e-4;

export function mapsOf(inputs: Partial<Record<Mapped, Input | undefined>>): Pick<Layer, 'maps'> {
  const maps = Object.entries(inputs).flatMap(([key, input]) => (input?.texture ? [[key, [input.texture]]] : []));
  return maps.length > 0 ? { maps: Object.fromEntries(maps) } : {};
}

function isRough({ type }: Plugin): boolean {
  return type.startsWith('rough');
}

function distributionOf(plugin: Plugin, standIns: StandIns): Distribution {
  if (!isRough(plugin)) return 'ggx';
  plugin.hint(standIns, 'sample_visible');
  return plugin.choice('distribution', ['beckmann', 'ggx']);
}

async function widthsOf(plugin: Plugin, { textures, standIns }: Reading): Promise<readonly [Input, Input]> {
  if (!plugin.has('alpha_u') && !plugin.has('alpha_v')) {
    const alpha = await textures.number(plugin, 'alpha', 0.1);
    return [alpha, alpha];
  }
  if (plugin.has('alpha') || plugin.has('alpha_u') !== plugin.has('alpha_v')) {
    throw plugin.fault('alpha_u', 'and "alpha_v" go together, and in place of "alpha"');
  }
  const [u, v] = [await textures.number(plugin, 'alpha_u', 0.1), await textures.number(plugin, 'alpha_v', 0.1)];
  if ((!u.texture && !v.texture) || plugin.take('alpha_u')?.value === plugin.take('alpha_v')?.value) return [u, v];
  standIns.use(
    '"alpha_u" and "alpha_v" with different textures are not supported',
    '"alpha_u" serves for both',
    plugin.place,
  );
  return [u, u];
}

async function roughnessOf(plugin: Plugin, reading: Reading): Promise<{ roughness: Roughness; alpha?: Input }> {
  const shared = { distribution: distributionOf(plugin, reading.standIns), masking: 'separable' } as const;
  if (!isRough(plugin)) return { roughness: { ...shared, alpha: [0, 0] } };
  const widths = await widthsOf(plugin, reading);
  const [u, v] = widths.map(({ value }) => Math.max(value[0], LEAST_ALPHA));
  return { roughness: { ...shared, alpha: [u, v] }, alpha: widths[0] };
}

async function diffuse(plugin: Plugin, { textures }: Reading): Promise<Layer> {
  const color = await textures.color(plugin, 'reflectance', 0.5);
  return { type: 'diffuse', color: color.value, ...mapsOf({ color }) };
}

/** Mitsuba's default, the index i, reflects everything. */
async function complexIndex(plugin: Plugin, { textures, standIns }: Reading): Promise<Conductor['index']> {
  const name = plugin.string('material', 'none');
  if (name !== 'none') {
    if (plugin.has('eta') || plugin.has('k')) throw plugin.fault('material', 'cannot go with "eta" or "k"');
    const metal = conductorNamed(name);
    if (!metal)
      standIns.refuse(`the conductor ${quote(name)} is not supported; give "eta" and "k"`, plugin.placeOf('material'));
    return metal && { eta: metal.eta, k: metal.k };
  }
  const part = async (key: string, fallback: number): Promise<Triple> =>
    textures.constant(await textures.input(plugin, key, fallback, radianceColor), plugin, key);
  const [eta, k] = [await part('eta', 0), await part('k', 1)];
  if (!eta.some(Boolean)) return undefined;
  const sizes = eta.map((real, channel) => Math.max(real, k[channel]));
  if (sizes.every((size) => size >= 1 / LIMITS.ior && size <= LIMITS.ior)) return { eta, k };
  throw plugin.fault('eta', `or "k", whichever is larger, must be from ${1 / LIMITS.ior} to ${LIMITS.ior}`);
}

async function conductor(plugin: Plugin, reading: Reading): Promise<Layer> {
  const color = await reading.textures.color(plugin, 'specular_reflectance', 1);
  const { roughness, alpha } = await roughnessOf(plugin, reading);
  const index = await complexIndex(plugin, reading);
  return { type: 'conductor', color: color.value, ...roughness, ...(index && { index }), ...mapsOf({ color, alpha }) };
}

async function dielectric(plugin: Plugin, reading: Reading): Promise<Layer> {
  const color = await reading.textures.color(plugin, 'specular_transmittance', 1);
  const specularColor = await reading.textures.color(plugin, 'specular_reflectance', 1);
  const { roughness, alpha } = await roughnessOf(plugin, reading);
  const sheet = {
    ior: relativeIndex(plugin, 'bk7'),
    color: color.value,
    specularColor: specularColor.value,
    ...mapsOf({ color, specularColor, alpha }),
  };
  if (plugin.type === 'thindielectric') return { type: 'thin-dielectric', ...sheet };
  return { type: 'dielectric', ...sheet, ...roughness, absorption: grey(0) };
}

async function plastic(plugin: Plugin, { textures, standIns }: Reading): Promise<Layer> {
  const color = await textures.color(plugin, 'diffuse_reflectance', 0.5);
  const specularColor = await textures.color(plugin, 'specular_reflectance', 1);
  const ior = relativeIndex(plugin, 'polypropylene');
  if (ior <= 1) standIns.refuse('plastic whose "int_ior" is not above its "ext_ior" is not supported', plugin.place);
  return {
    type: 'plastic',
    color: color.value,
    specularColor: specularColor.value,
    ior: ior > 1 ? ior : 1.5,
    alpha: isRough(plugin) ? Math.max(plugin.number('alpha', 0.1, 0, 1), LEAST_ALPHA) : 0,
    distribution: distributionOf(plugin, standIns),
    nonlinear: plugin.boolean('nonlinear', false),
    ...mapsOf({ color, specularColor }),
  };
}

/** Disney's `specular` is the reflectance head on, over 0.08. */
function principledIndex(plugin: Plugin): number {
  if (!plugin.has('specular')) return plugin.number('eta', 1.5, 1, LIMITS.ior);
  return 2 / (1 - Math.sqrt(0.08 * plugin.number('specular', undefined, 0, 12))) - 1;
}

async function principled(plugin: Plugin, { textures, standIns }: Reading): Promise<Layer> {
  const number = (name: string, fallback: number): Promise<Input> => textures.number(plugin, name, fallback);
  const color = await textures.color(plugin, 'base_color', 0.5);
  const [metallic, roughness] = [await number('metallic', 0), await number('roughness', 0.5)];
  const [transmission, clearcoat] = [await number('spec_trans', 0), await number('clearcoat', 0)];
  const gloss = await number('clearcoat_gloss', 0);
  const ior = principledIndex(plugin);
  const rest = plugin.takeRest().map(({ name }) => quote(name ?? ''));
  const without = rest.length > 0 ? `, without ${rest.join(', ')}` : '';
  standIns.use(`${plugin.title} is not supported`, `glTF's metallic-roughness stands in${without}`, plugin.place);
  return {
    type: 'metallic-roughness',
    color: color.value,
    metallic: metallic.value[0],
    roughness: roughness.value[0],
    ior,
    specular: 1,
    specularColor: grey(1),
    transmission: transmission.value[0],
    volume: plugin.type === 'principled' && transmission.value[0] > 0,
    absorption: grey(0),
    clearcoat: clearcoat.value[0] / 4,
    clearcoatRoughness: Math.sqrt(0.1 - 0.099 * gloss.value[0]),
    ...mapsOf({ color, metallic, roughness, transmission, clearcoat }),
  };
}

export const SCATTERINGS: ReadonlyMap<string, Convert> = new Map(
  Object.entries({
    diffuse,
    conductor,
    roughconductor: conductor,
    dielectric,
    roughdielectric: dielectric,
    thindielectric: dielectric,
    plastic,
    roughplastic: plastic,
    principled,
    principledthin: principled,
  }),
);

/** A plugin's colours and numbers, which may be constants, spectra or textures. */

import { imageIn } from '../../../image/texture-file.ts';
import type { Place } from '../../../io/input-error.ts';
import { texturePeak } from '../../json/texture-peak.ts';
import { LIMITS } from '../../limits.ts';
import type { Triple } from '../../scene.ts';
import type { Checkerboard, ImageTexture, Texture, UvMapping } from '../../texture.ts';
import { scale } from '../../triple.ts';
import { VERTEX_COLORS } from '../default-material.ts';
import type { ImportContext } from '../importer.ts';
import { radianceColor, type Spectrum, sampled, surfaceColor } from '../pbrt/spectra.ts';
import type { StandIns } from '../stand-ins.ts';
import { curved } from '../texels.ts';
import { onceEach, type Plugin, tagOf } from './plugin.ts';
import type { SearchPath } from './search-path.ts';

/** A constant, times the texture if there is one. */
export interface Input {
  readonly value: Triple;
  readonly texture?: Texture;
}

/** Equal energy at all wavelengths, in linear sRGB, as Mitsuba 3's RGB mode has it. */
const ILLUMINANT_E: Triple = [1.2047938, 0.94829095, 0.9089161];

export function grey(value: number): Triple {
  return [value, value, value];
}

function mean([r, g, b]: Triple): number {
  return r === g && g === b ? r : (r + g + b) / 3;
}

function capped([r, g, b]: Triple, most: number): Triple {
  return [Math.min(r, most), Math.min(g, most), Math.min(b, most)];
}

export class Textures {
  private readonly context: ImportContext;
  private readonly standIns: StandIns;
  private readonly paths: SearchPath;
  readonly of: (plugin: Plugin) => Promise<Input> = onceEach((plugin) => this.convert(plugin));

  constructor(paths: SearchPath, context: ImportContext) {
    [this.paths, this.context, this.standIns] = [paths, context, context.standIns];
  }

  /** From 0 to 1. */
  async color(owner: Plugin, name: string, fallback: number): Promise<Input> {
    return this.atMostOne(await this.input(owner, name, fallback), owner, name);
  }

  /** From 0 to 1, as a grey. */
  async number(owner: Plugin, name: string, fallback: number): Promise<Input> {
    return this.atMostOne(asNumber(await this.input(owner, name, fallback)), owner, name);
  }

  async light(owner: Plugin, name: string): Promise<Input> {
    const entry = owner.take(name);
    const input = await this.input(owner, name, 1, radianceColor);
    if (entry?.kind !== 'spectrum' || typeof entry.value !== 'number') return input;
    const tint = "an emitter's uniform spectrum is slightly pink, as in Mitsuba 3, and not white, as in Mitsuba 2";
    this.standIns.hint(`${tint}; <rgb> gives white in both`, entry.place);
    return { value: scale(ILLUMINANT_E, entry.value) };
  }

  /** For where no texture can go. */
  constant({ value, texture }: Input, owner: Plugin, name: string): Triple {
    if (texture) this.standIns.refuse(`a texture as "${name}" of ${owner.title} is not supported`, owner.placeOf(name));
    return value;
  }

  async input(
    owner: Plugin,
    name: string,
    fallback: number,
    colorOf: (spectrum: Spectrum) => Triple = surfaceColor,
  ): Promise<Input> {
    const entry = owner.take(name);
    const checked = (value: Triple): Input => {
      if (value.every((each) => each >= 0 && each <= LIMITS.radiance)) return { value };
      throw owner.fault(name, `must be from 0 to ${LIMITS.radiance.toExponential()}, but is ${value.join(', ')}`);
    };
    if (!entry) return { value: grey(fallback) };
    if (entry.kind === 'rgb') return checked(entry.value);
    if (entry.kind === 'float' || entry.kind === 'integer' || entry.kind === 'spectrum') {
      if (typeof entry.value === 'number') return checked(grey(entry.value));
      return checked(this.spectrumColor(entry.value, colorOf, entry.place) ?? grey(fallback));
    }
    if (entry.kind === 'plugin' && ['texture', 'spectrum'].includes(entry.value.tag)) return this.of(entry.value);
    throw owner.fault(name, `must be a number, a colour or a texture, but is a <${tagOf(entry)}>`);
  }

  async image(plugin: Plugin, raw: boolean): Promise<Pick<ImageTexture, 'image' | 'srgb'>> {
    const path = await this.paths.find(plugin.string('filename'), plugin.placeOf('filename'));
    const file = await this.context.readImage(path);
    const srgb = !raw && (file.texels instanceof Uint8Array || file.sixteenBit === true);
    return { image: imageIn(file, srgb), srgb };
  }

  private spectrumColor(
    pairs: Float64Array | undefined,
    colorOf: (spectrum: Spectrum) => Triple,
    place: Place,
  ): Triple | undefined {
    if (!pairs) {
      this.standIns.refuse('a spectrum in a file is not supported; give <rgb>', place);
      return undefined;
    }
    this.standIns.use('a sampled spectrum is not supported', 'its colour stands in', place);
    const [r, g, b] = colorOf(sampled(pairs));
    return [Math.max(r, 0), Math.max(g, 0), Math.max(b, 0)];
  }

  private async convert(plugin: Plugin): Promise<Input> {
    const input = await this.inputOf(plugin);
    if (input) plugin.refuseRest(this.standIns);
    return input ?? { value: grey(0.5) };
  }

  private async inputOf(plugin: Plugin): Promise<Input | undefined> {
    switch (plugin.type) {
      case 'bitmap':
        return { value: grey(1), texture: await this.bitmap(plugin) };
      case 'checkerboard':
        return { value: grey(1), texture: await this.checkerboard(plugin) };
      case 'mesh_attribute':
        return this.vertexColors(plugin);
      case 'uniform':
        return this.input(plugin, 'value', 1);
      case 'srgb':
        plugin.boolean('unbounded', false);
        return this.input(plugin, 'color', 1);
      default:
        return plugin.refuse(this.standIns);
    }
  }

  private async bitmap(plugin: Plugin): Promise<ImageTexture> {
    plugin.hint(this.standIns, 'accel', 'format', 'max_anisotropy');
    const wrap = plugin.choice('wrap_mode', ['repeat', 'mirror', 'clamp']);
    const filter = plugin.choice('filter_type', ['bilinear', 'nearest']);
    const source = await this.image(plugin, plugin.boolean('raw', false));
    return { type: 'image', ...source, wrap: [wrap, wrap], filter, channel: 'rgb', ...mappingOf(plugin) };
  }

  private vertexColors(plugin: Plugin): Input {
    if (plugin.string('name') !== 'vertex_color') {
      this.standIns.refuse('no mesh attribute but "vertex_color" is supported', plugin.placeOf('name'));
    }
    return { value: grey(plugin.number('scale', 1, 0, LIMITS.radiance)), texture: VERTEX_COLORS };
  }

  private async checkerboard(plugin: Plugin): Promise<Checkerboard> {
    const square = async (name: string, fallback: number): Promise<Triple> =>
      this.constant(await this.input(plugin, name, fallback), plugin, name);
    return {
      type: 'checkerboard',
      colors: [await square('color0', 0.4), await square('color1', 0.2)],
      ...mappingOf(plugin),
    };
  }

  private atMostOne(input: Input, owner: Plugin, name: string): Input {
    const { value, texture } = input;
    if (Math.max(...value) * (texture ? Math.max(...texturePeak(texture)) : 1) <= 1 + 2 ** -22)
      return { ...input, value: capped(value, 1) };
    this.standIns.use(
      `"${name}" of ${owner.title} passes 1, which is not supported`,
      'it is clamped',
      owner.placeOf(name),
    );
    return { value: capped(value, 1), texture: texture && clamped(texture) };
  }
}

function mappingOf(plugin: Plugin): UvMapping {
  const m = plugin.transform('to_uv');
  if (!m.every((entry) => Number.isFinite(Math.fround(entry)))) throw plugin.fault('to_uv', 'is too large');
  return { transform: [m[0], m[1], m[3], m[4], m[5], m[7]], uvSet: 0 };
}

function clamped(texture: Texture): Texture {
  if (texture.type === 'image') return curved(texture, 'at most 1', (value) => Math.min(value, 1));
  if (texture.type !== 'checkerboard') return texture;
  return { ...texture, colors: [capped(texture.colors[0], 1), capped(texture.colors[1], 1)] };
}

/** As a number, Mitsuba takes a colour's mean and an image's luminance, and swaps a checkerboard's squares. */
export function asNumber({ value, texture }: Input): Input {
  if (!texture) return { value: grey(mean(value)) };
  if (texture.type !== 'checkerboard') return { value, texture: { ...texture, channel: 'luminance' } };
  return { value, texture: { ...texture, colors: [grey(mean(texture.colors[1])), grey(mean(texture.colors[0]))] } };
}

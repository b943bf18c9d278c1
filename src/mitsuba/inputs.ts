/** A material's values, each a constant times its textures, as the parameters of Mitsuba's plugins. */

import type { StandIn } from '../convert/losses.ts';
import { checkerboardImage, component, grey, type Levels, leveled, unfolded } from '../convert/texels.ts';
import type { Triple } from '../scene/scene.ts';
import { type Channel, type ImageTexture, SAME_UV, type Texture } from '../scene/texture.ts';
import { type Bitmaps, toUv } from './bitmaps.ts';
import type { Plugins } from './plugins.ts';
import { element, property, type Xml } from './xml.ts';

/** Values that a mesh file must hold for each vertex, made from its colour. */
export interface Attribute {
  readonly name: string;
  readonly size: 1 | 3;
  readonly channel: Channel;
  readonly levels: Levels;
}

const WHITE: Texture = { type: 'checkerboard', colors: [grey(1), grey(1)], transform: SAME_UV, uvSet: 0 };

export class Inputs {
  readonly standIn: StandIn;
  readonly plugins: Plugins;
  readonly attributes: Attribute[] = [];
  private readonly bitmaps: Bitmaps;
  private readonly hasColors: boolean;

  constructor(bitmaps: Bitmaps, plugins: Plugins, hasColors: boolean, standIn: StandIn) {
    [this.bitmaps, this.plugins, this.hasColors, this.standIn] = [bitmaps, plugins, hasColors, standIn];
  }

  /** Leaves out vertex colours where the shape has none, since they are then 1. */
  varying(textures: readonly Texture[] = []): Texture[] {
    return textures.filter(({ type }) => type !== 'vertex-colors' || this.hasColors);
  }

  /** A checkerboard's squares can hold textures, so it can multiply them. */
  color(name: string, value: Triple, textures?: readonly Texture[]): Xml {
    const factors = this.varying(textures);
    const board = factors.find((texture) => texture.type === 'checkerboard');
    if (factors.length === 0) return property('rgb', name, value);
    if (!board) return this.texture(name, this.only(factors), { gain: value }, 3);
    const others = factors.toSpliced(factors.indexOf(board), 1);
    const squares = board.colors.map((color, i) => this.color(`color${i}`, leveled(color, { gain: value }), others));
    return element('texture', { type: 'checkerboard', name }, ...squares, toUv(board.transform));
  }

  /** `index` picks red or green. */
  number(name: string, value: number, textures?: readonly Texture[], index: 0 | 1 = 0): Xml {
    const factors = this.varying(textures);
    if (factors.length === 0) return property('float', name, value);
    return this.texture(name, component(this.only(factors), index), { gain: grey(value) }, 1);
  }

  /** Mitsuba's checkerboard swaps its squares when asked for a number, and gives no normals, so here it is an image. */
  texture(name: string, texture: Texture, levels: Levels, size: 1 | 3): Xml {
    if (texture.type === 'checkerboard') return this.bitmaps.reference(name, checkerboardImage(texture), levels);
    if (texture.type === 'image') return this.bitmaps.reference(name, this.wrappedAlike(texture), levels);
    if (!this.hasColors) return this.texture(name, WHITE, levels, size);
    const attribute = { name: `map${this.attributes.length}`, size, channel: texture.channel, levels };
    this.attributes.push(attribute);
    return element('texture', { type: 'mesh_attribute', name }, property('string', 'name', `vertex_${attribute.name}`));
  }

  only(factors: readonly Texture[]): Texture {
    if (factors.length > 1) this.standIn('Mitsuba cannot multiply two textures', 'the first stands alone');
    return factors[0];
  }

  private wrappedAlike(texture: ImageTexture): ImageTexture {
    if (texture.wrap[0] === texture.wrap[1]) return texture;
    if (!texture.wrap.includes('clamp')) return unfolded(texture);
    this.standIn('Mitsuba cannot clamp a texture along one axis only', 'v wraps as u does');
    return texture;
  }
}

/** What `AttributeBegin` saves and `AttributeEnd` restores. */

import { InputError, type Place } from '../../../io/input-error.ts';
import type { Affine } from '../../scene.ts';
import type { Name, ShapeEntry } from './description.ts';
import type { Entity, Parameters } from './entity.ts';
import { type Motion, STILL } from './transforms.ts';

export interface GraphicsState {
  readonly motion: Motion;
  readonly activeTransform: 'StartTime' | 'EndTime' | 'All';
  readonly reversed: boolean;
  readonly colorSpace: string;
  readonly material: Entity | Name;
  readonly areaLight?: Entity;
  /** By their target, such as `shape`. */
  readonly attributes: Readonly<Record<string, Parameters>>;
  /** The shapes of the object that is being defined. */
  readonly object?: ShapeEntry[];
}

type Block = 'Attribute' | 'Transform' | 'Object';

export class StateStack {
  current: GraphicsState;
  private readonly saved: { readonly block: Block; readonly place: Place; readonly state: GraphicsState }[] = [];

  constructor(current: GraphicsState) {
    this.current = current;
  }

  static initial(material: Entity): StateStack {
    return new StateStack({
      motion: STILL,
      activeTransform: 'All',
      reversed: false,
      colorSpace: 'srgb',
      material,
      attributes: {},
    });
  }

  set(changes: Partial<GraphicsState>): void {
    this.current = { ...this.current, ...changes };
  }

  changeTransform(change: (current: Affine) => Affine): void {
    const { motion, activeTransform } = this.current;
    const start = activeTransform === 'EndTime' ? motion[0] : change(motion[0]);
    const changedEnd = motion[0] === motion[1] && activeTransform === 'All' ? start : change(motion[1]);
    this.set({ motion: [start, activeTransform === 'StartTime' ? motion[1] : changedEnd] });
  }

  begin(block: Block, place: Place): void {
    this.saved.push({ block, place, state: this.current });
  }

  end(block: Block, place: Place): void {
    const open = this.saved.pop();
    if (open === undefined) throw new InputError(`this ${block}End has no ${block}Begin`, place);
    if (open.block !== block) {
      throw new InputError(`expected the ${open.block}End of line ${open.place.line}, found ${block}End`, place);
    }
    this.current = open.state;
  }

  requireClosed(): void {
    const open = this.saved.at(-1);
    if (open) throw new InputError(`this ${open.block}Begin has no ${open.block}End; is the file cut off?`, open.place);
  }
}

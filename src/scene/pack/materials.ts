import { NONE } from '../../kernel/bindings.ts';
import { MATERIAL } from '../../kernel/bsdf/record.ts';
import { type Arena, write } from '../../lang/index.ts';
import type { Material, Shape } from '../scene.ts';
import { materialsOf } from '../shapes.ts';
import type { Pieces } from './pieces.ts';
import { packScattering, type Shelf } from './scattering.ts';
import { toVec3 } from './vectors.ts';

/** In proportion to the power that a unit of area emits. */
export function emittedPower({ emission: [r, g, b], emitsBothSides }: Material): number {
  return (r + g + b) * (emitsBothSides ? 2 : 1);
}

/** Every material of a scene, at the start of `shading`. */
export class MaterialTable {
  private readonly offsets: Map<Material, number> = new Map();
  private readonly materials: Material[];
  private readonly table: Arena;

  constructor(shapes: readonly Shape[], shading: Pieces) {
    const lists = new Set(shapes.map(materialsOf));
    this.materials = [...new Set([...lists].flat())];
    for (const material of this.materials) this.offsets.set(material, this.offsets.size * MATERIAL.words);
    this.table = shading.add(this.materials.length * MATERIAL.words);
  }

  get anyEmits(): boolean {
    return this.materials.some((material) => emittedPower(material) > 0);
  }

  /** A mesh's own material that every instance replaces is in no table, and is never looked up. */
  offsetOf(material: Material): number {
    return this.offsets.get(material) ?? 0;
  }

  at(offset: number): Material {
    return this.materials[offset / MATERIAL.words];
  }

  /** `totalPower` is the sum, over all lights, of area times `emittedPower`. */
  write(totalPower: number): void {
    for (const [material, offset] of this.offsets) {
      write(this.table, MATERIAL, offset, 1, {
        ...packScattering(material, {} as Shelf),
        color: toVec3('color' in material ? material.color : [1, 1, 1]),
        colorMap: NONE,
        emissionMap: NONE,
        opacity: { value: 1, map: NONE },
        cutoff: -1,
        back: offset,
        relief: NONE,
        medium: 0,
        emission: toVec3(material.emission),
        lightDensity: totalPower > 0 ? emittedPower(material) / totalPower : 0,
        backEmission: material.emitsBothSides ? 1 : 0,
      });
    }
  }
}

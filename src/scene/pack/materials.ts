import { DIFFUSE, FUZZY_METAL, GLASS } from '../../kernel/bsdf/material.ts';
import { MATERIAL, type Material as PackedMaterial } from '../../kernel/bsdf/scatter.ts';
import { vec3 } from '../../kernel/math/vector.ts';
import { type Arena, write } from '../../lang/index.ts';
import type { Material, Shape } from '../scene.ts';
import type { Pieces } from './pieces.ts';
import { toVec3 } from './vectors.ts';

export function materialsOf(shape: Shape): readonly Material[] {
  return shape.type === 'sphere' ? [shape.material] : shape.material ? [shape.material] : shape.mesh.materials;
}

/** In proportion to the power that a unit of area emits. */
export function emittedPower({ emission: [r, g, b], emitsBothSides }: Material): number {
  return (r + g + b) * (emitsBothSides ? 2 : 1);
}

function scatteringOf(material: Material): Pick<PackedMaterial, 'kind' | 'color' | 'parameter'> {
  switch (material.type) {
    case 'diffuse':
      return { kind: DIFFUSE, color: toVec3(material.color), parameter: 0 };
    case 'fuzzy-metal':
      return { kind: FUZZY_METAL, color: toVec3(material.color), parameter: material.fuzz };
    case 'glass':
      return { kind: GLASS, color: vec3(1, 1, 1), parameter: material.ior };
  }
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
        ...scatteringOf(material),
        emission: toVec3(material.emission),
        lightDensity: totalPower > 0 ? emittedPower(material) / totalPower : 0,
        backEmission: material.emitsBothSides ? 1 : 0,
      });
    }
  }
}

/** A scene's shapes as Mitsuba's, with the mesh files that they name. */

import type { Files } from '../gpu/folder.ts';
import { compose, determinant } from '../scene/affine.ts';
import { translation } from '../scene/pack/vectors.ts';
import type { Mesh, MeshShape, Shape, SphereShape, Triple } from '../scene/scene.ts';
import { subtract } from '../scene/triple.ts';
import { type Part, partsOf, rewound } from './parts.ts';
import { encodePly } from './ply.ts';
import { emits, type StandIn, surfaceXml } from './surface.ts';
import { element, property, toWorld, type Xml } from './xml.ts';

export class ShapeWriter {
  readonly files: Files = {};
  private readonly origin: Triple;
  private readonly meshes = new Map<Mesh, { readonly name: string; readonly parts: Part[]; shared: boolean }>();
  /** The ids of the shape groups so far, by their content. */
  private readonly groups = new Map<string, string>();

  /** `origin` becomes (0, 0, 0). */
  constructor(shapes: readonly Shape[], origin: Triple) {
    this.origin = origin;
    for (const { mesh } of shapes.filter((shape) => shape.type === 'mesh')) {
      const known = this.meshes.get(mesh);
      if (known) known.shared = true;
      else this.meshes.set(mesh, { name: `mesh${this.meshes.size}`, parts: partsOf(mesh), shared: false });
    }
  }

  /** Keep the results in order: a shape may refer to a group that an earlier one declared. */
  write(shape: Shape, standIn: StandIn): Xml {
    if (shape.type === 'sphere') return this.sphere(shape, standIn);
    if (shape.type !== 'mesh') throw new Error(`a ${shape.type} cannot be exported`);
    const { name, parts = [], shared = false } = this.meshes.get(shape.mesh) ?? {};
    return parts.flatMap((part, index) => this.part(shape, part, `${name}-${index}`, shared, standIn));
  }

  private sphere({ center, radius, inward, material }: SphereShape, standIn: StandIn): Xml {
    if (inward && emits(material))
      standIn('Mitsuba overstates the light of an inward sphere', 'the image is slightly too bright');
    return element(
      'shape',
      { type: 'sphere' },
      property('point', 'center', subtract(center, this.origin)),
      property('float', 'radius', radius),
      inward ? property('boolean', 'flip_normals', true) : [],
      surfaceXml(material, standIn),
    );
  }

  private part(shape: MeshShape, part: Part, stem: string, shared: boolean, standIn: StandIn): Xml {
    if (part.normals) standIn('Mitsuba treats vertex normals differently at grazing angles', 'its own rules apply');
    const material = shape.material ?? part.material;
    const surface = surfaceXml(material, standIn);
    const transform = compose(translation(this.origin, -1), compose(shape.transform, translation(part.anchor, 1)));
    // Mitsuba's instances cannot emit.
    if (shared && !emits(material)) return this.instance(this.ply(stem, part, surface), toWorld(transform));
    // Mitsuba finds a triangle's front after the transform, so a mirror would turn the mesh inside out.
    if (determinant(transform) < 0) return this.ply(`${stem}-mirrored`, rewound(part), surface, toWorld(transform));
    return this.ply(stem, part, surface, toWorld(transform));
  }

  private ply(stem: string, part: Part, ...children: readonly Xml[]): Xml {
    const file = `${stem}.ply`;
    this.files[file] ??= encodePly(part);
    const flat = property('boolean', 'face_normals', part.normals === undefined);
    return element('shape', { type: 'ply' }, property('string', 'filename', file), flat, ...children);
  }

  private instance(content: Xml, placement: Xml): Xml {
    const key = content.join('');
    const known = this.groups.get(key);
    const id = known ?? `group${this.groups.size}`;
    this.groups.set(key, id);
    const group = known ? [] : element('shape', { type: 'shapegroup', id }, content);
    return [...group, ...element('shape', { type: 'instance' }, element('ref', { id }), placement)];
  }
}

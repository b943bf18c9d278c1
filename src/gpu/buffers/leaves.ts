/** Reads the four-wide tree back from the packed arenas. */

import {
  CHILD,
  type Child,
  LINK_INSTANCE,
  LINK_NODE,
  LINK_SPHERES,
  LINK_TRIANGLES,
  linkKind,
  NO_CHILD,
  WIDTH,
} from '../../kernel/bvh/node.ts';
import { INSTANCE, type Instance, MESH } from '../../kernel/geometry/instance.ts';
import { SPHERE, type Sphere } from '../../kernel/geometry/sphere.ts';
import { TRIANGLE, type Triangle } from '../../kernel/geometry/triangle.ts';
import { type Arena, type Layout, read } from '../../lang/index.ts';

export interface WideTree {
  readonly nodes: Arena;
  readonly geometry: Arena;
  readonly root: number;
}

/** Each kind of primitive, in the order of its leaf's link. */
export interface ByKind<T> {
  readonly triangles: T;
  readonly spheres: T;
  readonly instances: T;
}

export function leafKind(link: number): keyof ByKind<unknown> {
  const kind = linkKind(link);
  return kind === LINK_TRIANGLES ? 'triangles' : kind === LINK_SPHERES ? 'spheres' : 'instances';
}

const LANES: readonly number[] = Array.from({ length: WIDTH }, (_, lane) => lane);

export function childrenOf({ nodes }: WideTree, node: number): Child[] {
  return LANES.map((lane) => read(nodes, CHILD, node + lane, WIDTH)).filter(({ link }) => link !== NO_CHILD.link);
}

/** The offsets of the lanes that are not all zeros. */
function usedLanes({ geometry }: WideTree, link: number, shape: Layout<unknown>): number[] {
  return LANES.map((lane) => link - linkKind(link) + lane).filter((at) => {
    for (let word = 0; word < shape.words; word++) if (geometry.u32[at + WIDTH * word] !== 0) return true;
    return false;
  });
}

export function trianglesIn(tree: WideTree, link: number): Triangle[] {
  return usedLanes(tree, link, TRIANGLE).map((at) => read(tree.geometry, TRIANGLE, at, WIDTH));
}

export function spheresIn(tree: WideTree, link: number): Sphere[] {
  return usedLanes(tree, link, SPHERE).map((at) => read(tree.geometry, SPHERE, at, WIDTH));
}

export function instanceIn({ geometry }: WideTree, link: number): Instance {
  return read(geometry, INSTANCE, link - LINK_INSTANCE, 1);
}

/** What is stored: a shared mesh counts once. */
export interface Census extends ByKind<number> {
  readonly nodes: number;
  readonly leaves: number;
  /** The links to the roots of the shared meshes. */
  readonly meshes: readonly number[];
}

export function takeCensus(tree: WideTree): Census {
  const counts = { nodes: 0, leaves: 0, triangles: 0, spheres: 0, instances: 0 };
  const meshes = new Set<number>();
  function visit(link: number): void {
    if (linkKind(link) === LINK_NODE) {
      counts.nodes += 1;
      for (const child of childrenOf(tree, link)) visit(child.link);
      return;
    }
    const kind = leafKind(link);
    counts.leaves += 1;
    if (kind === 'instances' && instanceIn(tree, link).shape === MESH) meshes.add(instanceIn(tree, link).root);
    counts[kind] += kind === 'instances' ? 1 : usedLanes(tree, link, kind === 'spheres' ? SPHERE : TRIANGLE).length;
  }
  visit(tree.root);
  for (const root of meshes) visit(root);
  return { ...counts, meshes: [...meshes] };
}

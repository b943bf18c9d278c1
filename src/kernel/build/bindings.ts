import { type Layout, layout, U32, type u32, uniforms } from '../../lang/index.ts';

/** The tree being built. Its arrays are in `work`, and start at multiples of 4. */
export interface Tree {
  readonly count: u32;
  /** `BOX_WORDS` for each primitive. They are reordered in step with `ids`. */
  readonly boxes: u32;
  readonly ids: u32;
  readonly bins: u32;
  readonly tasks: u32;
  readonly progress: u32;
  readonly nodes: u32;
  /** For each leaf, where its primitives begin and end in `ids`. */
  readonly leafRuns: u32;
  /** The most primitives in a leaf. */
  readonly leafSize: u32;
  readonly leafWords: u32;
  /** The links that the first node and the first leaf will have in the packed scene. */
  readonly firstNode: u32;
  readonly firstLeaf: u32;
}

const TREE: Layout<Tree> = layout({
  count: U32,
  boxes: U32,
  ids: U32,
  bins: U32,
  tasks: U32,
  progress: U32,
  nodes: U32,
  leafRuns: U32,
  leafSize: U32,
  leafWords: U32,
  firstNode: U32,
  firstLeaf: U32,
});
export const tree: Tree = uniforms(TREE);

/** The triangles that a tree is built over: more arrays in `work`. */
export interface Soup {
  readonly positions: u32;
  readonly faces: u32;
  /** Receives finished leaves, starting with leaf `firstPacked`. */
  readonly packed: u32;
  readonly firstPacked: u32;
}

const SOUP: Layout<Soup> = layout({ positions: U32, faces: U32, packed: U32, firstPacked: U32 });
export const soup: Soup = uniforms(SOUP);

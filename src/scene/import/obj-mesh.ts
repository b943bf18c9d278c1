import { InputError } from '../../io/input-error.ts';
import type { Material, Mesh } from '../scene.ts';
import { defaultMaterial } from './default-material.ts';
import { type MtlEntry, parseMtl } from './mtl.ts';
import type { OpenImage } from './mtl-maps.ts';
import { convertMaterial } from './mtl-material.ts';
import { type ObjFile, parseObj } from './obj.ts';
import { verticesOf } from './obj-vertices.ts';
import type { StandIns } from './stand-ins.ts';
import { quote, TextScanner } from './text-scanner.ts';
import { triangulate } from './triangulate.ts';

/** How the host reaches the files that an OBJ file names. */
export interface ObjAssets {
  /** Fetches the file that a `mtllib` statement names, or throws an InputError. */
  readonly openLibrary: (name: string) => Promise<{ bytes: Uint8Array; file: string }>;
  readonly openImage: OpenImage;
}

/** What exporters write after `usemtl` for faces without a material. */
const NO_MATERIAL = new Set(['', '(null)', 'None']);

export async function readObj(bytes: Uint8Array, file: string, standIns: StandIns, assets: ObjAssets): Promise<Mesh> {
  const text = new TextScanner(bytes, file);
  const obj = parseObj(text, standIns);
  const needsMaterials = !standIns.geometryOnly && obj.materials.some(({ name }) => name !== '');
  const materials = needsMaterials
    ? await readMaterials(obj, text, standIns, assets)
    : [defaultMaterial(obj.colors !== undefined)];
  const { faces, ...vertices } = verticesOf(obj);
  const mesh = { ...vertices, indices: triangulate(vertices.positions, faces), materials };
  if (materials.length === 1) return mesh;
  const triangleMaterials = new Uint32Array(mesh.indices.length / 3);
  for (const [run, { material, firstTriangle }] of obj.materialRuns.entries()) {
    triangleMaterials.fill(material, firstTriangle, obj.materialRuns[run + 1]?.firstTriangle);
  }
  return { ...mesh, triangleMaterials };
}

async function readLibraries(
  obj: ObjFile,
  text: TextScanner,
  standIns: StandIns,
  { openLibrary }: ObjAssets,
): Promise<Map<string, Map<string, MtlEntry> | undefined>> {
  const libraries = new Map<string, Map<string, MtlEntry> | undefined>();
  for (const { name: names, offset } of obj.libraries) {
    for (const name of splitLibraryNames(names)) {
      if (libraries.has(name)) continue;
      const library = await openLibrary(name).catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        const problem = `the material library is not readable: ${error.reason}`;
        standIns.use(problem, 'its materials are plain grey', text.place(offset));
      });
      libraries.set(name, library ? parseMtl(library.bytes, library.file) : undefined);
    }
  }
  return libraries;
}

async function readMaterials(
  obj: ObjFile,
  text: TextScanner,
  standIns: StandIns,
  assets: ObjAssets,
): Promise<Material[]> {
  const libraries = await readLibraries(obj, text, standIns, assets);
  const found = [...libraries.values()];
  const hasVertexColors = obj.colors !== undefined;
  const context = { standIns, openImage: assets.openImage, hasVertexColors, hasUvs: obj.uvSources.length > 0 };
  const materials: Material[] = [];
  for (const { name, offset } of obj.materials) {
    const entry = found.find((library) => library?.has(name))?.get(name);
    if (!entry && !NO_MATERIAL.has(name) && !found.includes(undefined)) {
      const where =
        found.length === 0 ? ', as no "mtllib" names a library' : ` in ${[...libraries.keys()].join(' or ')}`;
      standIns.use(`material ${quote(name)} is not defined${where}`, 'it is plain grey', text.place(offset));
    }
    materials.push(entry ? await convertMaterial(entry, context) : defaultMaterial(hasVertexColors));
  }
  return materials;
}

/** Spaces both separate names and occur inside them, so a name ends at its extension or its closing quote. */
function splitLibraryNames(names: string): string[] {
  return names
    .split(/"|(?<=\.mtl)\s/i)
    .map((name) => name.trim())
    .filter((name) => name !== '');
}

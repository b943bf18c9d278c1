import { InputError } from '../../io/input-error.ts';
import type { Material, Mesh } from '../scene.ts';
import { DEFAULT_MATERIAL } from './default-material.ts';
import { type MtlEntry, parseMtl } from './mtl.ts';
import { convertMaterial } from './mtl-material.ts';
import { type ObjFile, parseObj } from './obj.ts';
import { applyNormals } from './obj-normals.ts';
import type { StandIns } from './stand-ins.ts';
import { quote, TextScanner } from './text-scanner.ts';
import { triangulate } from './triangulate.ts';

/** Fetches the file that a `mtllib` statement names, or throws an InputError. */
export type OpenLibrary = (name: string) => Promise<{ bytes: Uint8Array; file: string }>;

/** What exporters write after `usemtl` for faces without a material. */
const NO_MATERIAL = new Set(['', '(null)', 'None']);

export async function readObj(bytes: Uint8Array, file: string, standIns: StandIns, open: OpenLibrary): Promise<Mesh> {
  const text = new TextScanner(bytes, file);
  const obj = parseObj(text, standIns);
  const needsMaterials = !standIns.geometryOnly && obj.materials.some(({ name }) => name !== '');
  const materials = needsMaterials ? await readMaterials(obj, text, standIns, open) : [DEFAULT_MATERIAL];
  const { faces, ...vertices } = applyNormals(obj);
  const mesh = { ...vertices, indices: triangulate(vertices.positions, faces), materials };
  if (materials.length === 1) return mesh;
  const triangleMaterials = new Uint32Array(mesh.indices.length / 3);
  for (const [run, { material, firstTriangle }] of obj.materialRuns.entries()) {
    triangleMaterials.fill(material, firstTriangle, obj.materialRuns[run + 1]?.firstTriangle);
  }
  return { ...mesh, triangleMaterials };
}

async function readMaterials(
  obj: ObjFile,
  text: TextScanner,
  standIns: StandIns,
  open: OpenLibrary,
): Promise<Material[]> {
  const libraries = new Map<string, Map<string, MtlEntry> | undefined>();
  for (const { name: names, offset } of obj.libraries) {
    for (const name of splitLibraryNames(names)) {
      if (libraries.has(name)) continue;
      const library = await open(name).catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        const problem = `the material library is not readable: ${error.reason}`;
        standIns.use(problem, 'its materials are plain grey', text.place(offset));
      });
      libraries.set(name, library ? parseMtl(library.bytes, library.file) : undefined);
    }
  }
  const found = [...libraries.values()];
  return obj.materials.map(({ name, offset }) => {
    const entry = found.find((library) => library?.has(name))?.get(name);
    if (entry) return convertMaterial(entry, standIns);
    if (!NO_MATERIAL.has(name) && !found.includes(undefined)) {
      const where =
        found.length === 0 ? ', as no "mtllib" names a library' : ` in ${[...libraries.keys()].join(' or ')}`;
      standIns.use(`material ${quote(name)} is not defined${where}`, 'it is plain grey', text.place(offset));
    }
    return DEFAULT_MATERIAL;
  });
}

/** Spaces both separate names and occur inside them, so a name ends at its extension or its closing quote. */
function splitLibraryNames(names: string): string[] {
  return names
    .split(/"|(?<=\.mtl)\s/i)
    .map((name) => name.trim())
    .filter((name) => name !== '');
}

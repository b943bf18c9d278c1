/** Accounts for what a file holds and the schema does not: each such thing is a hint, has a stand-in, or is refused. */

import { type JsonPath, type Site, within } from '../../site.ts';
import type { Source } from './source.ts';

type Json = Readonly<Record<string | number, unknown>>;

/** Keys of the specification that say nothing about the image. */
const DESCRIPTIVE = new Set(['name', 'extras', 'extensionsUsed', 'min', 'max', 'target', 'mimeType', 'skeleton']);

/** Those of materials aside. */
const READ = new Set([
  'EXT_mesh_gpu_instancing',
  'EXT_meshopt_compression',
  'EXT_texture_webp',
  'KHR_draco_mesh_compression',
  'KHR_lights_punctual',
  'KHR_mesh_quantization',
  'KHR_node_visibility',
  'KHR_texture_transform',
]);
const NO_EFFECT =
  /^(KHR_xmp|KHR_materials_variants|KHR_animation_pointer|KHR_interactivity|KHR_audio|KHR_physics|KHR_implicit_shapes|KHR_node_(hover|select)ability|EXT_(mesh|instance)_features|EXT_structural_metadata|EXT_manifold|MSFT_(lod|audio)|OMI_|AGI_)/;
/** The texture's plain image is used in their place, and it is refused if it has none. */
const IMAGE_FORMATS = new Set(['KHR_texture_basisu', 'EXT_texture_avif', 'MSFT_texture_dds']);
/** These do nothing while the factor that is named here is 0, as it is by default. */
const SWITCHES: ReadonlyMap<string, string> = new Map([
  ['KHR_materials_iridescence', 'iridescenceFactor'],
  ['KHR_materials_sheen', 'sheenColorFactor'],
  ['KHR_materials_anisotropy', 'anisotropyStrength'],
  ['KHR_materials_dispersion', 'dispersion'],
  ['KHR_materials_diffuse_transmission', 'diffuseTransmissionFactor'],
]);

/** Materials are left out, since only those in use matter. */
export function reportFile(source: Source): void {
  const { json, written, root, remarks } = source;
  for (const [i, name] of json.extensionsRequired.entries()) {
    if (isUnknown(name)) remarks.refuse(within(root, 'extensionsRequired', i), `${name} is not supported`);
  }
  compare(source, { ...(written as Json), materials: [] }, json, root);
  if (json.animations.length > 0) {
    remarks.hint(within(root, 'animations'), 'animations are not played; nodes keep their default pose');
  }
  if (json.scenes.length > 1) remarks.hint(within(root, 'scenes'), `only scene ${json.scene ?? 0} is rendered`);
}

export function reportMaterial(source: Source, index: number): void {
  const written = (source.written as { materials: unknown[] }).materials[index];
  compare(source, written, source.json.materials[index], within(source.root, 'materials', index));
}

function compare(source: Source, written: unknown, read: unknown, site: Site): void {
  if (written === read || typeof written !== 'object' || written === null) return;
  for (const [key, value] of Object.entries(written)) {
    const step: JsonPath[number] = Array.isArray(written) ? Number(key) : key;
    if (Object.hasOwn(read as Json, key)) {
      if (typeof value === 'object') compare(source, value, (read as Json)[key], within(site, step));
    } else if (site.path.at(-1) === 'extensions') reportExtension(source, key, value, within(site, key));
    else if (key === 'extensions') compare(source, value, {}, within(site, key));
    else if (!DESCRIPTIVE.has(key))
      source.remarks.hint(within(site, step), `${JSON.stringify(key)} means nothing here`);
  }
}

function reportExtension({ json, remarks }: Source, name: string, value: unknown, site: Site): void {
  const factor = SWITCHES.get(name);
  const isOff = factor !== undefined && [(value as Json | null)?.[factor] ?? 0].flat().every((part) => part === 0);
  if (isOff || NO_EFFECT.test(name)) remarks.hint(site, `${name} does not change this image`);
  else if (IMAGE_FORMATS.has(name)) remarks.hint(site, `${name} is not read; textures take their plain images`);
  else if (!(json.extensionsRequired.includes(name) && isUnknown(name))) {
    remarks.use(site, `${name} is not supported`, 'it is left out');
  }
}

/** An extension of materials is judged at each material that is used, since it always has a stand-in. */
function isUnknown(name: string): boolean {
  return !(READ.has(name) || IMAGE_FORMATS.has(name) || NO_EFFECT.test(name) || name.startsWith('KHR_materials_'));
}

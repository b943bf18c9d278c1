/** Checks every count against the bytes that must hold it, before glTF-Transform allocates by it. */

import { Accessor, ComponentTypeToTypedArray } from '@gltf-transform/core';
import { LIMITS } from '../../limits.ts';
import { fault, type Site, unexpected, within } from '../../site.ts';
import { bytesOf } from './resources.ts';
import type { AccessorEntry } from './schema.ts';
import { entryOf, type Source } from './source.ts';

type Spend = (bytes: number, site: Site) => void;

export function checkExtents(source: Source, buffers: readonly Uint8Array[]): void {
  let decoded = 0;
  const spend: Spend = (bytes, site) => {
    decoded += bytes;
    if (decoded <= LIMITS.gltfDataBytes) return;
    throw fault(site, `this takes the decoded data past the limit of ${LIMITS.gltfDataBytes} bytes`);
  };
  checkViews(source, buffers, spend);
  source.json.accessors.forEach((accessor, i) => {
    const site = within(source.root, 'accessors', i);
    checkAccessor(source, accessor, site);
    spend(accessor.count * elementBytes(accessor), site);
  });
}

function checkViews({ json, root }: Source, buffers: readonly Uint8Array[], spend: Spend): void {
  json.bufferViews.forEach((view, i) => {
    const site = within(root, 'bufferViews', i);
    const packed = view.extensions?.EXT_meshopt_compression;
    entryOf(buffers, view.buffer, within(site, 'buffer'));
    bytesOf(buffers, packed ?? view, packed ? within(site, 'extensions', 'EXT_meshopt_compression') : site);
    if (packed === undefined) return;
    const { count, byteStride, mode, filter } = packed;
    if (count * byteStride < view.byteLength) {
      throw unexpected(
        within(site, 'byteLength'),
        `the ${count * byteStride} bytes that meshopt gives`,
        view.byteLength,
      );
    }
    // The decoder takes these on trust.
    const strides = mode === 'ATTRIBUTES' ? FILTER_STRIDES[filter] : filter === 'NONE' ? [2, 4] : [];
    if (!(strides?.includes(byteStride) ?? byteStride % 4 === 0) || (mode === 'TRIANGLES' && count % 3 !== 0)) {
      throw fault(
        site,
        `meshopt has no mode ${mode} with filter ${filter}, byteStride ${byteStride} and count ${count}`,
      );
    }
    spend(count * byteStride, site);
  });
}

const FILTER_STRIDES: Readonly<Record<string, readonly number[] | undefined>> = { OCTAHEDRAL: [4, 8], QUATERNION: [8] };

function componentBytes({ componentType }: { componentType: number }): number {
  return ComponentTypeToTypedArray[componentType].BYTES_PER_ELEMENT;
}

function elementBytes(accessor: AccessorEntry): number {
  return Accessor.getElementSize(accessor.type) * componentBytes(accessor);
}

function checkAccessor({ json }: Source, accessor: AccessorEntry, site: Site): void {
  function checkRun(run: { bufferView?: number; byteOffset: number }, count: number, size: number, at: Site): void {
    if (run.bufferView === undefined) return;
    const { byteLength, byteStride = size } = entryOf(json.bufferViews, run.bufferView, within(at, 'bufferView'));
    const view = `bufferViews[${run.bufferView}]`;
    if (byteStride < size) throw fault(at, `an element has ${size} bytes, but ${view} has a stride of ${byteStride}`);
    const end = run.byteOffset + (count - 1) * byteStride + size;
    if (end > byteLength) throw fault(at, `a count of ${count} ends at byte ${end}, but ${view} has ${byteLength}`);
  }

  const { count, sparse } = accessor;
  checkRun(accessor, count, elementBytes(accessor), site);
  if (count > 3 * LIMITS.primitives) throw unexpected(within(site, 'count'), `at most ${3 * LIMITS.primitives}`, count);
  if (sparse === undefined) return;
  if (sparse.count > count) throw unexpected(within(site, 'sparse', 'count'), `at most ${count}`, sparse.count);
  checkRun(sparse.indices, sparse.count, componentBytes(sparse.indices), within(site, 'sparse', 'indices'));
  checkRun(sparse.values, sparse.count, elementBytes(accessor), within(site, 'sparse', 'values'));
}

/** A document as the bytes of its files. */

import { type Document, type JSONDocument, NodeIO } from '@gltf-transform/core';
import { KHRONOS_EXTENSIONS } from '@gltf-transform/extensions';
import type { Files } from '../gpu/folder.ts';

/** glTF-Transform leaves out what is within 0.00001 of its default, which would move the parts of a tiny scene. */
class ExactIO extends NodeIO {
  override async writeJSON(document: Document, options?: Parameters<NodeIO['writeJSON']>[1]): Promise<JSONDocument> {
    const written = await super.writeJSON(document, options);
    for (const [index, node] of document.getRoot().listNodes().entries()) {
      const placement = { translation: node.getTranslation(), rotation: node.getRotation(), scale: node.getScale() };
      Object.assign(written.json.nodes?.[index] ?? {}, placement);
    }
    return written;
  }
}

/** The file that names the others comes last, so that it is written last. */
export async function encodeDocument(document: Document, glb: string | undefined): Promise<Files> {
  const io = new ExactIO().registerExtensions(KHRONOS_EXTENSIONS);
  document.getRoot().getAsset().generator = 'Etalon';
  if (glb) return { [glb]: await io.writeBinary(document) };
  const { json, resources } = await io.writeJSON(document, { basename: 'scene' });
  return { ...resources, 'scene.gltf': `${JSON.stringify(json, undefined, 2)}\n` };
}

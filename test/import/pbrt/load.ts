import { join } from 'node:path';
import { loadScene } from '../../../dist/src/index.js';
import { temporaryFolder } from '../../temporary-folder.ts';

export const TRIANGLE = 'Shape "trianglemesh" "point3 P" [0 0 0 1 0 0 0 1 0]';

export function loadPbrt(text, files = {}, options = {}) {
  return loadScene(join(temporaryFolder({ 'scene.pbrt': text, ...files }), 'scene.pbrt'), options);
}

export const loadWorld = (text, files?, options?) => loadPbrt(`WorldBegin\n${text}`, files, options);

/** A PFM file of linear colours, given row by row from the top. */
export function pfm(rows) {
  const header = Buffer.from(`PF\n${rows[0].length} ${rows.length}\n-1.0\n`);
  return Buffer.concat([header, Buffer.from(new Float32Array(rows.toReversed().flat(2)).buffer)]);
}

export const asciiPly = (vertices, faces) =>
  `ply\nformat ascii 1.0\nelement vertex ${vertices.length}\nproperty float x\nproperty float y\nproperty float z
element face ${faces.length}\nproperty list uchar int vertex_indices\nend_header\n${[...vertices, ...faces].join('\n')}\n`;

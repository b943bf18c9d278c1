/** The README of an exported folder. */

import type { Language } from '../compiler/print/gpu.ts';
import type { RenderManifest } from './manifest.ts';
import { TARGETS } from './targets.ts';

const MAKE: string = '```sh\nmake\n./render -o image.pfm\n./render --help\n```';

const USE: Readonly<Record<Language, string>> = {
  cuda: `${MAKE}

It needs the CUDA toolkit. \`render\` gives the bits of \`etalon render\`, and \`render-fast\` uses fast math.
\`make -B ARCH=sm_90\` builds for a GPU that is not in this machine.`,
  opencl: `${MAKE}

It needs a C compiler, the OpenCL headers and a driver. It gives the bits of \`etalon render\`, and warns if the device cannot.`,
  glsl: `${MAKE}

It needs a C compiler, the EGL and OpenGL headers, and an OpenGL 4.3 driver, but no display.
Its random numbers are those of \`etalon render\`. Its floats may round differently.`,
  wgsl: `\`\`\`sh
npm install
node render.js -o image.pfm
\`\`\`

It needs Node. Its random numbers are those of \`etalon render\`. Its floats may round differently.`,
};

const WINDOW: string = `\`./window\` and \`./window-fast\` show the image as it converges. They need the X11 and OpenGL headers.

`;

export function readme(language: Language, manifest: RenderManifest, window: boolean): string {
  const { title, kernelFile } = TARGETS[language];
  const { width, height, spp, sampler, origin, sceneWords } = manifest;
  const arenas = Object.keys(sceneWords).map((name) => `\`${name}.bin\``);
  return `# A scene in ${title}

Exported by Etalon: ${width}x${height}, ${spp} spp, sampler \`${sampler}\`.

${USE[language]}

${window ? WINDOW : ''}\`${kernelFile}\` holds the kernels. The packed scene is ${arenas.join(', ')}. Keep them beside the program.
Positions in the scene and in logs are relative to the origin (${origin.join(', ')}).
`;
}

/** How often a 1% gain is found on the Cornell box, at 256x256 and 64 spp. */

import { renderReference } from '../../dist/src/compare/scene-reference.js';
import { examine } from '../../dist/src/compare/statistics/examine.js';
import { type Image, prepareScene, render } from '../../dist/src/index.js';
import { kept, METRICS, printTable, scores } from './renders.ts';

const TRIALS: number = 40;
const FRAME = { width: 256, height: 256, spp: 64 } as const;

export async function measurePower(folder: string): Promise<void> {
  const scene = await prepareScene('scenes/cornell.json');
  const images: Image[] = [];
  for (let i = 0; i <= TRIALS; i++)
    images.push(await kept(folder, `power ${i}`, (seed) => render(scene, { ...FRAME, seed })));
  const scaled = (image: Image, gain: number): Image => ({
    ...image,
    pixels: image.pixels.map((value) => gain * value),
  });
  const rows: (string | number)[][] = [];
  for (const against of ['the scene', 'another 64 spp image']) {
    const found: number[][][] = [];
    for (const gain of [1, 1.01, 0.99]) {
      const trials: number[][] = [];
      for (let i = 0; i < TRIALS; i++) {
        const candidate = scaled(images[i], gain);
        // This is the evidence that `compare` judges by, without its search for a cause.
        const { excess } =
          against === 'the scene'
            ? (await renderReference(scene, candidate, { tolerance: 0, cache: folder })).evidence
            : examine({ reference: images[i + 1], candidate }, 0);
        // Thresholds are set against one fixed reference, as they would be in a test.
        trials.push([
          Number(excess > 1),
          ...(await scores(against === 'the scene' ? await fixed() : images[i + 1], candidate)),
        ]);
      }
      found.push(trials);
    }
    const thresholds = METRICS.map((_, k) => Math.max(...found[0].map((trial) => trial[1 + k])));
    for (const [i, label] of ['none', '+1%', '-1%'].entries()) {
      const count = (fails: (trial: number[]) => boolean): string => `${found[i].filter(fails).length} of ${TRIALS}`;
      rows.push([
        against,
        label,
        count(([failed]) => failed === 1),
        ...thresholds.map((threshold, k) => count((trial) => trial[1 + k] > threshold)),
      ]);
    }
  }
  printTable(['reference', 'gain', '`compare` fails', ...METRICS.map((metric) => `${metric} threshold`)], rows);

  function fixed(): Promise<Image> {
    return kept(folder, 'power reference', (seed) => render(scene, { ...FRAME, spp: 512, seed }));
  }
}

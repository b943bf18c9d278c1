/** Rewrites the images in golden/. Run it with `npm run build && npx tsx scripts/make-goldens.ts`. */

import { writeImage } from '../dist/src/index.js';
import { GOLDENS, type Golden, goldenFile, renderGolden } from './goldens.ts';

for (const name of Object.keys(GOLDENS) as Golden[]) await writeImage(goldenFile(name), await renderGolden(name));

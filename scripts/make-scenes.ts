/** Rewrites everything in scenes/. Run it with `npx tsx scripts/make-scenes.ts`. */

import { writeFileSync } from 'node:fs';
import { sceneFiles } from './scenes/files.ts';

for (const [name, text] of sceneFiles()) writeFileSync(new URL(`../scenes/${name}`, import.meta.url), text);

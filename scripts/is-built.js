// `npx etalon` in a clone runs `prepare` every time. This succeeds, and so skips the build, in that case alone.

import { existsSync } from 'node:fs';

process.exitCode = process.env.npm_command === 'exec' && existsSync('dist/src/bundle/etalon.js') ? 0 : 1;

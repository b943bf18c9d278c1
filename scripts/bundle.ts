/**
 * Joins the command's and the workers' own modules into a few files, which Node loads in a third of the time.
 * The bundle lies as deep in `dist` as they do, so that their relative URLs still hold.
 */

import { rmSync } from 'node:fs';
import { buildSync } from 'esbuild';

const outdir = 'dist/src/bundle';
rmSync(outdir, { recursive: true, force: true });
buildSync({
  entryPoints: { etalon: 'dist/src/cli/main.js', tiles: 'dist/workers/tiles.js', checks: 'dist/workers/checks.js' },
  outdir,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
});

// What `compare --report` puts into its page.
buildSync({
  entryPoints: { 'page-script': 'src/report/page/main.ts', 'page-style': 'src/report/page/style.css' },
  outdir,
  bundle: true,
  minify: true,
  target: 'es2022',
});

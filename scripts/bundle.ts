/**
 * Joins the command's and the workers' modules into a few files, which Node loads in a third of the time.
 * The bundle lies as deep in `dist` as they do, so that their relative URLs still hold.
 */

import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';

/** Plain modules that every load needs. Most of their time goes to finding and parsing what is never called. */
const INCLUDED: readonly string[] = ['zod', '@gltf-transform/core', '@gltf-transform/extensions', 'fast-xml-parser'];

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const outdir = 'dist/src/bundle';
rmSync(outdir, { recursive: true, force: true });
const { metafile } = buildSync({
  metafile: true,
  entryPoints: { etalon: 'dist/src/cli/main.js', tiles: 'dist/workers/tiles.js', checks: 'dist/workers/checks.js' },
  outdir,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  external: Object.keys(dependencies).filter((name) => !INCLUDED.includes(name)),
});

const packages = new Set(
  Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []),
);
const notices = [...packages].map((folder) => {
  const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name}\n\n${file ? readFileSync(`${folder}/${file}`, 'utf8') : license}`;
});
writeFileSync(`${outdir}/LICENSES.txt`, notices.join('\n\n'));

// What `compare --report` puts into its page.
buildSync({
  entryPoints: { 'page-script': 'src/report/page/main.ts', 'page-style': 'src/report/page/style.css' },
  outdir,
  bundle: true,
  minify: true,
  target: 'es2022',
});

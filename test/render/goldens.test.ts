/** These show only that bits have not changed. Within a major version, they must not. */

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { GOLDENS, type Golden, goldenFile, renderGolden } from '../../scripts/goldens.ts';
import { encodePfm } from '../../src/image/pfm.ts';

test.each(Object.keys(GOLDENS) as Golden[])('the %s scene has the bits of its golden image', async (name) => {
  const [golden, rendered] = [readFileSync(goldenFile(name)), encodePfm(await renderGolden(name))];
  expect(rendered.length).toBe(golden.length);
  expect(rendered.filter((byte, at) => byte !== golden[at]).length, 'bytes that differ').toBe(0);
});

import { defineConfig } from 'vitest/config';

// Built code is loaded by Node itself: vitest's module wrappers slow calls between modules tenfold.
const common = { server: { deps: { external: [/\/dist\//] } }, testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      { test: { ...common, name: 'core', include: ['test/**/*.test.ts'], exclude: ['test/external/**'] } },
      { test: { ...common, name: 'external', include: ['test/external/**/*.test.ts'], testTimeout: 600_000 } },
    ],
  },
});

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const luaPrelude: string = process.env.X_REDIS_EMPTIED_KEYS
  ? readFileSync(new URL('tools/testkit/src/emptied-keys.lua', import.meta.url), 'utf8')
  : '';

// These are chosen with `--mode`. They need Chromium, start whole applications, or use every core.
const APART: Record<string, string> = {
  browser: 'packages/*/test/**/*.browser.ts',
  examples: 'tools/{demo,guides}/test/**/*.test.ts',
  faults: 'tools/faults/test/short-run.test.ts',
};

export default defineConfig(({ mode }) => ({
  // Tests of a package's source need no build of the core.
  resolve: {
    alias: {
      '@x/redis-core': fileURLToPath(new URL('packages/core/src/index.ts', import.meta.url)),
    },
  },
  plugins: [
    {
      name: 'lua-as-text',
      transform: (source, id) =>
        id.endsWith('.lua') ? `export default ${JSON.stringify(luaPrelude + source)};` : undefined,
    },
  ],
  test: {
    include: [APART[mode] ?? '{packages,tools}/*/test/**/*.test.ts'],
    exclude: ['**/node_modules/**', ...(APART[mode] ? [] : Object.values(APART))],
    globalSetup: ['tools/testkit/src/global-setup.ts'],
    testTimeout: mode in APART ? 120_000 : 60_000,
    hookTimeout: 60_000,
    // Tests mostly wait, so a few share each worker.
    maxWorkers: APART[mode] ? 2 : 3,
    maxConcurrency: 4,
    isolate: false,
    reporters: ['dot'],
    silent: 'passed-only',
  },
}));

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const luaPrelude: string = process.env.X_REDIS_EMPTIED_KEYS
  ? readFileSync(new URL('tools/testkit/src/emptied-keys.lua', import.meta.url), 'utf8')
  : '';

// These are chosen with `--mode`. One needs Chromium, and the other starts whole applications.
const EXAMPLES = 'tools/{demo,guides}/test/**/*.test.ts';
const APART: Record<string, string> = {
  browser: 'packages/*/test/**/*.browser.ts',
  examples: EXAMPLES,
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
    exclude: ['**/node_modules/**', ...(mode === 'examples' ? [] : [EXAMPLES])],
    globalSetup: ['tools/testkit/src/global-setup.ts'],
    testTimeout: mode in APART ? 120_000 : 60_000,
    hookTimeout: 60_000,
    // Tests mostly wait, so a few share each worker. A third worker starves the short fault run.
    maxWorkers: 2,
    maxConcurrency: 4,
    isolate: false,
    reporters: ['dot'],
    silent: 'passed-only',
  },
}));

import { readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';

const luaPrelude: string = process.env.X_REDIS_EMPTIED_KEYS
  ? readFileSync(new URL('tools/testkit/src/emptied-keys.lua', import.meta.url), 'utf8')
  : '';

// The tests that need Chromium run apart from the others, with `--mode browser`.
export default defineConfig(({ mode }) => ({
  plugins: [
    {
      name: 'lua-as-text',
      transform: (source, id) =>
        id.endsWith('.lua') ? `export default ${JSON.stringify(luaPrelude + source)};` : undefined,
    },
  ],
  test: {
    include: [`{packages,tools}/*/test/**/*.${mode === 'browser' ? 'browser' : 'test'}.ts`],
    globalSetup: ['tools/testkit/src/global-setup.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Tests mostly wait for leases and servers, so a few share each core.
    maxWorkers: 2,
    maxConcurrency: 4,
    isolate: false,
  },
}));

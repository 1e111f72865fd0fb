import { buildSync } from 'esbuild';
import type { Options } from 'tsup';
import { packageBuild } from '../../tsup.base';

/** One file of the page with all that it imports, as a string literal. */
function pageFile(entry: string): string {
  const { outputFiles } = buildSync({
    absWorkingDir: process.cwd(),
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: ['chrome123', 'firefox120', 'safari17.5'],
    write: false,
  });
  return JSON.stringify(outputFiles[0]?.text);
}

const build: Options = {
  ...packageBuild,
  define: {
    PAGE_SCRIPT: pageFile('src/page/main.tsx'),
    PAGE_STYLE: pageFile('src/page/style.css'),
  },
};

export default [
  { ...build, clean: ['!cli.js'] },
  { ...build, entry: { cli: 'src/cli/main.ts' }, format: ['esm'], dts: false, clean: false },
];

import type { Options } from 'tsup';

/** The build of every published package. Its dependencies stay outside, the core among them. */
export const packageBuild: Options = {
  entry: ['src/index.ts'],
  format: ['esm', 'cjs'],
  target: 'node20',
  dts: true,
  clean: true,
  treeshake: true,
  removeNodeProtocol: false,
  loader: { '.lua': 'text' },
};

import { packageBuild } from '../../tsup.base';

// Node gets the CommonJS build for `import` too, so a process that also uses `require` has one core.
// Giving both the ES module would not do: `require` throws while an `import()` of it is under way.
// devalue comes only as an ES module, which Jest cannot require, so the CommonJS build has it inside.
export default [
  { ...packageBuild, format: ['cjs'], clean: ['!index.js'], noExternal: ['devalue'] },
  { ...packageBuild, format: ['esm'], dts: false, clean: false },
];

import { packageBuild } from '../../tsup.base';

// The Keyv store is given its cache, so the two entries have next to nothing to share.
export default { ...packageBuild, entry: ['src/index.ts', 'src/keyv.ts'], splitting: false };

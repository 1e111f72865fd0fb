import { packageBuild } from '../../tsup.base';

const entry = {
  index: 'src/index.ts',
  express: 'src/stores/express.ts',
  fastify: 'src/stores/fastify.ts',
  nestjs: 'src/stores/nestjs.ts',
};

export default { ...packageBuild, entry };

import { connect, deferred, emit, serve } from '@x/testkit/worker';
import { createWorkflows } from '../../src';
import { sagaOf } from '../saga';

const [reached, released] = [deferred(), deferred()];
let workflows;

serve({
  /** Starts the run `a`, and resolves once that hangs in `hangIn`. */
  async start(address, prefix, input, hangIn) {
    workflows = createWorkflows(await connect(address), { prefix, onError() {} });
    const act = async (name, { idempotencyKey }) => {
      emit(name);
      if (name !== hangIn) return 'first';
      reached.resolve(idempotencyKey);
      return released.promise;
    };
    const saga = workflows.define('w', sagaOf(act));
    await saga.work({ leaseMs: 1500 });
    await saga.start('a', input);
    return reached.promise;
  },
  async finish() {
    released.resolve('late');
    await workflows.close();
  },
});

import { connect, emit, serve } from '@x/testkit/worker';
import pg from 'pg';
import { createEventStore } from '../../../eventstore/src';
import { projectToPostgres } from '../../src';

serve({
  /** Emits each event's data, and lingers in the transaction of `slowAt`. */
  async project(address, prefix, connectionString, slowAt) {
    const onError = ({ code }) => emit(code);
    const store = createEventStore(await connect(address), { name: 'order', prefix, onError });
    const pool = new pg.Pool({ connectionString }).on('error', () => undefined);
    async function apply(tx, { data }) {
      await tx.query('INSERT INTO seen (data) VALUES ($1)', [data]);
      emit(data);
      if (data === slowAt) await tx.query('SELECT pg_sleep(0.3)');
    }
    await projectToPostgres(pool, store, { name: 'list', apply, leaseMs: 1000 });
  },
});

import { Postgres } from '@x/testkit';
import { testOn, until } from '@x/testkit/vitest';
import pg from 'pg';
import { afterAll, expect, test, vi } from 'vitest';
import { follow } from './follow';

const { folder, server } = await follow('event-sourced-service');
const postgres = await Postgres.start();
const pool = new pg.Pool({ connectionString: postgres.url });
afterAll(() => pool.end().then(() => postgres.stop()));
folder.vary('main.js', 'main.js', 'process.env.DATABASE_URL', `'${postgres.url}'`);
const { createClub } = await folder.import('club.js');
const { handleCommands, send } = await folder.import('commands.js');
const { relayEvents } = await folder.import('outbox.js');
const { runSaga } = await folder.import('saga.js');

test('the service prints what the guide shows, and leaves no address of an erased member', async () => {
  expect(await folder.run('node main.js', server.url)).toBe(folder.printed('node main.js'));
  await server.send('CONFIG', 'SET', 'rdbcompression', 'no');
  // The commands are removed a little later, which another test covers.
  const search = `
    local found = {}
    for _, key in ipairs(redis.call('KEYS', '*')) do
      local hasIt = (key .. redis.call('DUMP', key)):find(ARGV[1], 1, true)
      if hasIt and not key:find('member-commands', 1, true) then table.insert(found, key) end
    end
    return found`;
  const holders = (address) => server.send('EVAL', search, 0, address);
  await server.send('SET', 'control', 'one@example.com');
  expect(await holders('one@example.com')).toEqual(['control']);
  const { rows } = await pool.query(
    "SELECT string_agg(convert_from(record, 'UTF8'), '') AS text FROM x_redis_archive_events",
  );
  expect(rows[0].text.match(/\w+@example.com/g)).toEqual(['three@example.com']);
});

test("the guide's test passes", async () => {
  expect(await folder.run('node --test', server.url)).toMatch(/pass 1\b/);
});

function open(scene, client) {
  const club = createClub(client, pool, scene.options);
  for (const each of [club.emails, club.store, club.members, club.bus]) scene.use(each);
  return club;
}

const signUp = (id, payWithinMs = 900_000) => ({
  type: 'signUp',
  id,
  email: 'same@example.com',
  payWithinMs,
});

async function historyOf(club, id) {
  const types = [];
  for await (const { type } of club.store.read(id)) types.push(type);
  return types;
}

testOn('single', 'of many sign-ups with one address, one wins', async (scene) => {
  const club = open(scene, await scene.connect());
  await handleCommands(club);
  const replies = await Promise.all([1, 2, 3, 4].map((id) => send(club, signUp(`m${id}`))));
  expect(replies.map(({ status }) => status).sort()).toEqual([
    ...Array(3).fill('e-mail taken'),
    'pending',
  ]);
});

testOn('single', 'a sign-up that fails after reserving its address is finished', async (scene) => {
  const club = open(scene, await scene.connect());
  const execute = vi
    .fn((id, decide) => club.members.execute(id, decide))
    .mockRejectedValueOnce(new Error('Crashed'));
  await handleCommands({ ...club, members: { execute } });
  expect(await send(club, signUp('m1'))).toMatchObject({ status: 'pending' });
  expect(execute).toHaveBeenCalledTimes(2);
  expect(await historyOf(club, 'm1')).toEqual(['SignedUp']);
});

testOn('single', 'a handled command, with its address, leaves the bus', async (scene) => {
  const club = open(scene, await scene.connect());
  await handleCommands(club);
  await send(club, signUp('m1'));
  await expect(until(async () => (await club.commands.stats()).length === 0)).resolves.toBe(true);
});

testOn('single', 'the outbox neither loses nor doubles an event', async (scene) => {
  const club = open(scene, await scene.connect());
  let calls = 0;
  async function publish(...args) {
    if (++calls === 1) throw new Error('Crashed before the publish');
    await club.events.publish(...args);
    if (calls === 2) throw new Error('Crashed after the publish');
  }
  await handleCommands(club);
  await send(club, signUp('m1'));
  const { cursor } = await send(club, { type: 'pay', id: 'm1' });
  await relayEvents({ ...club, events: { publish } });
  await club.store.subscription('outbox').waitFor(cursor, { timeoutMs: 30_000 });
  expect(calls).toBeGreaterThanOrEqual(4);
  expect((await club.events.stats()).length).toBe(2);
});

testOn('single', 'the saga survives a repeat of every step and command', async (scene) => {
  const club = open(scene, await scene.connect());
  const calls = [];
  const call = async (_, { idempotencyKey }) => void calls.push(idempotencyKey);
  const handled = [];
  const twice = (topic) => ({
    subscribe: (group, handle, options) =>
      topic.subscribe(
        group,
        async (message) => {
          await handle(message);
          const reply = await handle(message);
          handled.push({ ...message.payload, again: () => handle(message) });
          return reply;
        },
        options,
      ),
  });
  const done = (type, id) =>
    until(() => handled.find((each) => each.type === type && (each.memberId ?? each.id) === id));
  await handleCommands({ ...club, commands: twice(club.commands) });
  await relayEvents(club);
  await runSaga({ ...club, events: twice(club.events) }, { sendInvoice: call, refund: call });

  await send(club, signUp('late', 1));
  await done('Expired', 'late');
  expect(await send(club, { type: 'pay', id: 'late' })).toMatchObject({ status: 'refunded' });
  await done('PaidLate', 'late');
  await (await done('signUp', 'late')).again();
  expect(await club.emails.get('same@example.com')).toBeUndefined();

  await send(club, signUp('prompt'));
  await done('SignedUp', 'prompt');
  expect((await club.commands.stats()).delayed).toBe(1);
  await send(club, { type: 'pay', id: 'prompt' });
  expect(await send(club, { type: 'expire', id: 'prompt' })).toMatchObject({ status: 'active' });
  expect(await historyOf(club, 'late')).toEqual(['SignedUp', 'Expired', 'PaidLate']);

  await send(club, { type: 'leave', id: 'late' });
  await done('Left', 'late');
  for (const { again } of [...handled]) await again();
  expect(await club.emails.get('same@example.com')).toBe('prompt');
  expect(await historyOf(club, 'prompt')).toEqual(['SignedUp', 'Paid']);
  expect(await send(club, signUp('late'))).toEqual({ status: 'left' });
  expect(new Set(calls)).toEqual(new Set(['invoice:late', 'refund:late', 'invoice:prompt']));
});

import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';

const MAIN = fileURLToPath(new URL('../src/main.ts', import.meta.url));
// Each run is five processes.
const ALONE = { alone: true };

testOnOwn(
  'single',
  'the shop sells its stock once, and leaves other keys alone',
  async (scene, { primary }) => {
    await scene.send(['SET', 'theirs', 1]);
    const { stdout } = await promisify(execFile)(process.execPath, [
      '--import',
      'tsx',
      MAIN,
      '--url',
      primary.url,
    ]);
    const [, , locked, scripted] = stdout.split('Four processes');
    for (const sale of [locked, scripted])
      expect(sale).toMatch(/SIGKILL.*500 sales: 0 oversold, 0 lost, 0 doubled.*feed has 500 /s);
    expect(locked).toMatch(/kettles, (\d+) were not paid for.* \1 are back in stock/);
    expect(locked).toMatch(/middle of its checkout.*finished it.*ship [2-9]/s);
    expect(scripted).toContain('No buyer has over 16.');
    expect(stdout).toMatch(/careless +[1-9]\d* +\d+\nlocked +[1-9]\d* +0\nscripted +[1-9]\d* +0\n/);
    expect(await scene.send(['KEYS', '*'])).toEqual(['theirs']);
  },
  ALONE,
);

/** Starts the demo, and waits until it has printed what `pattern` matches. */
async function start(scene, args, pattern) {
  const demo = spawn(process.execPath, ['--import', 'tsx', MAIN, ...args]);
  scene.defer(() => demo.kill('SIGKILL'));
  let printed = '';
  demo.stdout.on('data', (chunk) => (printed += chunk));
  const [match] = await until(() => pattern.exec(printed));
  return { demo, match };
}

testOnOwn(
  'single',
  'Ctrl-C during a sale leaves no key',
  async (scene, { primary }) => {
    const { demo } = await start(scene, ['--url', primary.url], /100 orders/);
    demo.kill('SIGINT');
    const [status] = await once(demo, 'exit');
    expect([status, await scene.send(['DBSIZE'])]).toEqual([130, 0]);
  },
  ALONE,
);

testOnOwn(
  'single',
  'two buyers who choose one Idempotency-Key get an order each',
  async (scene, { primary }) => {
    const { match } = await start(scene, ['--url', primary.url, '--serve'], /http:\S+\/orders/);
    const orders = [];
    for (const buyer of ['a', 'b', 'a']) {
      const request = {
        method: 'POST',
        headers: { 'Idempotency-Key': '1' },
        body: JSON.stringify({ buyer }),
      };
      orders.push(await (await fetch(match, request)).json());
    }
    expect(orders).toMatchObject([{ buyer: 'a' }, { buyer: 'b' }, orders[0]]);
  },
  ALONE,
);

testOnOwn(
  'single',
  'a review is answered with the rating that has it, and reaches the feed and the ranking',
  async (scene, { primary }) => {
    const { match } = await start(scene, ['--url', primary.url, '--serve'], /http:\S+\/reviews/);
    const get = async (path) => (await fetch(new URL(path, match))).json();
    const ratings = [];
    for (const stars of [5, 2, 2, 5]) {
      const body = JSON.stringify({ author: 'buyer-1', stars });
      // The last one repeats the first request.
      const headers = { 'Idempotency-Key': `${ratings.length % 3}` };
      ratings.push(await (await fetch(match, { method: 'POST', headers, body })).json());
    }
    expect(ratings).toEqual([
      { reviews: 1, stars: 5 },
      { reviews: 2, stars: 7 },
      { reviews: 3, stars: 9 },
      { reviews: 3, stars: 9 },
    ]);
    await until(async () => (await get('/ranking'))[0].score === 3);
    await until(async () => (await get('/users/fan/feed')).items.length === 3);
  },
  ALONE,
);

testOnOwn(
  'single',
  'the console on the running shop has something on each page',
  async (scene, { primary }) => {
    const args = ['--url', primary.url, '--serve'];
    const { demo, match } = await start(scene, args, /http:\S+\/console\/[\w-]+/);
    const read = async (name) =>
      (await fetch(`${match}?read=${name}`, { headers: { 'X-Redis-Console': '1' } })).text();
    await until(async () =>
      /Failing on Paid.*2 dead letters.*1 stuck run/.test(await read('overview')),
    );
    expect(await read('find&q=1003')).toMatch(/aggregate.*run.*stuck.*message.*dead/);
    for (const name of ['locks', 'topics', 'stores', 'locks', 'topics'])
      expect(JSON.stringify(JSON.parse(await read(name)))).toMatch(/nightly-report|mail|ledger/);
    demo.kill('SIGINT');
    await once(demo, 'exit');
    expect(await scene.send(['KEYS', '*'])).toEqual([]);
  },
  ALONE,
);

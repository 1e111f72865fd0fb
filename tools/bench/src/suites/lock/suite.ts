import type { Suite } from '../../bench';
import { buyersThatExit, contended, type Field, held, uncontended } from './cases';

const OURS: Field = {
  'x-redis acquire': { library: 'ours' },
  'x-redis withLock': { library: 'ours', callback: true },
};

const POLLING: Field = {
  'redis-semaphore': { library: 'redisSemaphore' },
  'redis-semaphore, 5 ms': { library: 'redisSemaphore', retryMs: 5 },
  redlock: { library: 'redlock' },
  'redlock, 5 ms': { library: 'redlock', retryMs: 5 },
  verrou: { library: 'verrou' },
  'verrou, 5 ms': { library: 'verrou', retryMs: 5 },
};
const BUYERS: Field = {
  'x-redis withLock': { library: 'ours', callback: true },
  'x-redis withLock on ioredis': { library: 'ours', callback: true, onIoredis: true },
  ...POLLING,
};
const BUSY = { processes: 4, tasks: 16 };

export const suite: Suite = {
  '8 processes x 1 buyer on one name': (bench) => buyersThatExit(bench, BUYERS, 0),
  '8 processes x 1 buyer, resting 1 ms': (bench) => buyersThatExit(bench, BUYERS, 1),
  '4 processes x 16 tasks on one name': (bench) =>
    contended(bench, { ...OURS, ...POLLING, 'one task, no lock': { library: 'unlocked' } }, BUSY),
  'uncontended, 64 in flight': (bench) =>
    uncontended(bench, {
      ...OURS,
      redlock: { library: 'redlock' },
      'redlock, auto-pipelined': { library: 'redlock', autoPipelining: true },
      'redis-semaphore': { library: 'redisSemaphore' },
      'redis-semaphore, auto-pipelined': { library: 'redisSemaphore', autoPipelining: true },
      verrou: { library: 'verrou' },
      'verrou, auto-pipelined': { library: 'verrou', autoPipelining: true },
      'bare SET NX and a release script': { library: 'bare' },
    }),
  '10,000 locks held': (bench) =>
    held(bench, {
      ...OURS,
      redlock: { library: 'redlock', callback: true },
      'redis-semaphore': { library: 'redisSemaphore' },
    }),
  'semaphore of 8, 4 processes x 16 tasks': (bench) =>
    contended(
      bench,
      {
        'x-redis': { library: 'ours', permits: 8 },
        'redis-semaphore': { library: 'redisSemaphore', permits: 8 },
        'redis-semaphore, 5 ms': { library: 'redisSemaphore', permits: 8, retryMs: 5 },
      },
      BUSY,
    ),
  'semaphore, uncontended, 64 at once': (bench) =>
    uncontended(bench, {
      'x-redis': { library: 'ours', permits: 8 },
      'redis-semaphore': { library: 'redisSemaphore', permits: 8 },
      'redis-semaphore, auto-pipelined': {
        library: 'redisSemaphore',
        permits: 8,
        autoPipelining: true,
      },
    }),
  'quorum of 3, 4 processes x 16 tasks': (bench) =>
    contended(
      bench,
      {
        'x-redis': { library: 'ours' },
        redlock: { library: 'redlock' },
        'redlock, 5 ms': { library: 'redlock', retryMs: 5 },
      },
      { ...BUSY, servers: 3 },
    ),
  'quorum of 3, uncontended, 64 at once': (bench) =>
    uncontended(
      bench,
      {
        'x-redis': { library: 'ours' },
        redlock: { library: 'redlock' },
        'redlock, auto-pipelined': { library: 'redlock', autoPipelining: true },
      },
      3,
    ),
};

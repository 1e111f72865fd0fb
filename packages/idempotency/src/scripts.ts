import { defineScripts, eachCallLua } from '@x/redis-core';
import begin from './lua/begin.lua';
import finish from './lua/finish.lua';
import free from './lua/free.lua';
import record from './lua/record.lua';
import renew from './lua/renew.lua';

export interface Replies {
  begin: [status: 'started' | 'running' | 'mismatch'] | [status: 'done', result: string];
  renew: [status: 'renewed' | 'lost'];
  finish: [status: 'stored' | 'lost'];
  free: [status: 'free'];
}

const onRecord = (lua: string): { lua: string[]; batch: object } => ({
  lua: [eachCallLua, record, lua],
  batch: {},
});

export const loadScripts: ReturnType<typeof defineScripts<Replies>> = defineScripts<Replies>({
  begin: {
    ...onRecord(begin),
    statuses: { started: 'durable', done: 'durable', running: 'plain', mismatch: 'plain' },
    ifUnknown: 'The work was not started. Call again.',
  },
  renew: {
    ...onRecord(renew),
    statuses: { renewed: 'durable', lost: 'plain' },
    ifUnknown: 'The key stays taken for as long as it did before.',
    isUrgent: true,
  },
  finish: {
    ...onRecord(finish),
    statuses: { stored: 'durable', lost: 'plain' },
    ifUnknown: 'The work is done, and storing its result is retried.',
  },
  free: {
    ...onRecord(free),
    statuses: { free: 'plain' },
    ifUnknown: 'The key is free after its lease at the latest.',
  },
});

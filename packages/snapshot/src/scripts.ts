import { clockLua, defineScripts, eachCallLua } from '@x/redis-core';
import remove from './lua/delete.lua';
import header from './lua/header.lua';
import load from './lua/load.lua';
import save from './lua/save.lua';

interface Replies {
  save: [status: 'saved'] | [status: 'outdated'];
  load:
    | [status: 'found', version: string, savedAt: string, eventId: string | null, state: string]
    | [status: 'absent'];
  delete: [status: 'deleted'] | [status: 'absent'];
}

const ifUnknown = 'It is safe to make the same call again.';

export const loadScripts = defineScripts<Replies>({
  save: {
    lua: [eachCallLua, clockLua, header, save],
    statuses: { saved: 'plain', outdated: 'plain' },
    ifUnknown,
    batch: {},
  },
  load: {
    lua: [eachCallLua, header, load],
    statuses: { found: 'plain', absent: 'plain' },
    batch: {},
  },
  delete: {
    lua: [eachCallLua, remove],
    statuses: { deleted: 'durable', absent: 'durable' },
    ifUnknown,
    batch: {},
  },
});

import { clockLua, readScript, type Script, writeScript } from '@x/redis-core';
import census from '../lua/group/census.lua';
import exhume from '../lua/group/exhume.lua';
import join from '../lua/group/join.lua';
import leave from '../lua/group/leave.lua';
import letters from '../lua/group/letters.lua';
import patrol from '../lua/group/patrol.lua';
import recover from '../lua/group/recover.lua';
import renew from '../lua/group/renew.lua';
import settle from '../lua/group/settle.lua';
import take from '../lua/group/take.lua';
import bytes from '../lua/shared/bytes.lua';
import group from '../lua/shared/group.lua';
import lease from '../lua/shared/lease.lua';
import lines from '../lua/shared/lines.lua';
import partition from '../lua/shared/partition.lua';
import reply from '../lua/shared/reply.lua';
import publish from '../lua/topic/publish.lua';
import stats from '../lua/topic/stats.lua';
import trim from '../lua/topic/trim.lua';

const ON_GROUP: readonly string[] = [clockLua, partition, group];
const TAKING: readonly string[] = [...ON_GROUP, bytes, reply, lines];
export const CARRIES_ON = 'The subscription carries on by itself.';

export const PUBLISH: Script = writeScript(
  [partition, publish],
  'Publish again. With the same requestId, that adds nothing twice.',
);
export const TRIM: Script = writeScript([clockLua, partition, trim], 'It will be trimmed later.');
export const STATS: Script = readScript([clockLua, partition, stats]);
export const CENSUS: Script = readScript([...ON_GROUP, census]);
export const LETTERS: Script = readScript([bytes, letters]);
export const EXHUME: Script = writeScript(
  [...ON_GROUP, exhume],
  'Call it again, which gives false if this call worked.',
);
export const JOIN: Script = writeScript([...ON_GROUP, lease, join], 'Joining again is safe.');
export const RENEW: Script = writeScript([clockLua, lease, renew], CARRIES_ON);
export const PATROL: Script = writeScript([...ON_GROUP, patrol], CARRIES_ON);
export const EXCHANGE: Script = writeScript([...TAKING, settle, take], CARRIES_ON);
export const RECOVER: Script = writeScript([...TAKING, recover], CARRIES_ON);
export const LEAVE: Script = writeScript(
  [...ON_GROUP, leave],
  'The other consumers recover what this one leaves.',
);

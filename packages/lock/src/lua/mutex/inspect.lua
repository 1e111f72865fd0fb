-- Returns { 'held', milliseconds left, live waiters, owner } or 'free'. Only reads.
-- A lock that is shared with Redisson has no queue, and comes without that key.
local lock, queue = KEYS[1], KEYS[2]

local ttl = redis.call('PTTL', lock)
if ttl == -2 then return 'free' end
if redis.call('HLEN', lock) ~= 1 or ttl == -1 then return { 'CORRUPT_DATA', lock } end
local waiting = queue and redis.call('ZCOUNT', queue, '-inf', '(' .. digits(-nowMs)) or 0
return { 'held', ttl, waiting, redis.call('HKEYS', lock)[1] }

-- Returns { 'held', milliseconds left, live waiters, owner, milliseconds since the grant, the time }
-- or 'free'. A lock that is shared with Redisson has no queue, and comes without that key. Only reads.
local lock, queue, counter = KEYS[1], KEYS[3] and KEYS[2], KEYS[#KEYS]

local ttl = redis.call('PTTL', lock)
if ttl == -2 then return 'free' end
if redis.call('HLEN', lock) ~= 1 or ttl == -1 then return { 'CORRUPT_DATA', lock } end
local waiting = queue and redis.call('ZCOUNT', queue, '-inf', '(' .. digits(-nowMs)) or 0
-- The last token is the time of the last grant, to within microseconds.
local grantedUs = tonumber(redis.call('GET', counter))
local heldMs = grantedUs and math.max(math.floor((nowUs - grantedUs) / 1000), 0)
-- holder.lua explains the plus.
return { 'held', ttl, waiting, string.match(redis.call('HKEYS', lock)[1], '^%+?(.*)$'), heldMs or false, nowMs }

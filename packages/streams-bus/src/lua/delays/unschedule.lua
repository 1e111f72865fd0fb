-- Removes a schedule. Safe to send twice: the second call finds none.
local name = ARGV[2]
local firstTwo = redis.call('ZRANGE', ticks, 0, 1, 'WITHSCORES')

redis.call('HDEL', schedules, 'timing:' .. name, 'payload:' .. name, 'headers:' .. name, 'after:' .. name)
local wasFound = redis.call('ZREM', ticks, name) == 1
if firstTwo[1] == name then setOrRemove(meta, 'nextTick', firstTwo[4]) end
if wasFound then redis.call('HINCRBY', meta, 'edits', 1) end
confirmEarlierWrites()
return wasFound and 'OK' or 'NOT_FOUND'

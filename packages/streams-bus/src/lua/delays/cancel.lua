-- Removes a delayed message. It is NOT_FOUND if that has entered the stream, or never existed.
-- Safe to send twice: `cancelled` remembers it for as long as its request id would be remembered.
local cancelled = KEYS[6]
local id, keepMs = ARGV[2], tonumber(ARGV[3])
problem = findWrongType(3, { 'zset', 'hash', 'zset', 'string' })
if problem then return problem end

local body = redis.call('HGET', bodies, id)
if not body then
  if redis.call('EXISTS', cancelled) == 0 then return 'NOT_FOUND' end
  confirmEarlierWrites()
  return 'OK'
end

local member = string.sub(body, 1, SERIAL_LENGTH) .. id
local dueAt = redis.call('ZSCORE', delayed, member) or nowMs
local firstTwo = redis.call('ZRANGE', delayed, 0, 1, 'WITHSCORES')
redis.call('HDEL', bodies, id)
redis.call('ZREM', delayed, member)
redis.call('SET', cancelled, 1, 'PX', digits(math.max(dueAt - nowMs, 0) + keepMs))
if firstTwo[1] == member then setOrRemove(meta, 'nextDue', firstTwo[4]) end
return 'OK'

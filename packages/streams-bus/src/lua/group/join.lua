-- Creates the group after the entry `start` if it is missing, and gives the consumer a lease.
-- Returns where the group started, in case it has to be created again. Safe to send twice.
local consumer, leaseMs, ordered, start = ARGV[3], tonumber(ARGV[4]), ARGV[5], ARGV[6]

-- Harmless forms of what a consumer needs, so that a missing permission shows now.
local BEYOND = '18446744073709551615-0'
for _, probe in ipairs({
  { 'XREADGROUP', 'GROUP', group, consumer, 'STREAMS', stream, BEYOND },
  { 'XPENDING', stream, group, BEYOND, BEYOND, 1 },
  { 'XCLAIM', stream, group, consumer, 0, BEYOND, 'JUSTID' },
  { 'XACK', stream, group, BEYOND },
  ordered == '1' and { 'XREAD', 'STREAMS', stream, BEYOND } or nil,
}) do
  local reply = redis.pcall(unpack(probe))
  local failure = type(reply) == 'table' and reply.err
  if failure and not string.find(failure, 'NOGROUP', 1, true) then
    if string.find(failure, 'READONLY', 1, true) then return reply end
    return { 'REFUSED', probe[1], failure }
  end
end

local lastDue = nowMs
if hasGroup() then
  local isInUse = liveConsumers()[1] or redis.call('XPENDING', stream, group, '-', '+', 1)[1]
  if isInUse and (redis.call('HGET', state, 'ordered') or '0') ~= ordered then
    if removeIfEmpty(consumer) then redis.call('ZREM', leases, consumer) end
    return { 'ORDER_MISMATCH', group, ordered == '0' }
  end
  writeEvenIfFull()
  lastDue = redis.call('ZRANGE', due, -1, -1, 'WITHSCORES')[2] or nowMs
else
  if start == '$' then start = lastIdOf(stream) end
  local created = redis.pcall('XGROUP', 'CREATE', stream, group, start, 'MKSTREAM')
  if created.err then return { 'REFUSED', 'XGROUP', created.err } end
  -- What an earlier group of this name left behind is about entries that are no longer pending.
  redis.call('UNLINK', due, queues)
  -- These two are written again below, so they must not become empty.
  redis.call('HSET', state, 'start', start)
  for _, field in ipairs(redis.call('HKEYS', state)) do
    if field ~= 'start' then redis.call('HDEL', state, field) end
  end
  redis.call('ZADD', leases, 0, consumer)
  redis.call('ZREMRANGEBYSCORE', leases, '(0', '+inf')
end

storeFormat()
redis.call('HSET', state, 'ordered', ordered)
redis.call('XGROUP', 'CREATECONSUMER', stream, group, consumer)
extendLease(leases, consumer, leaseMs)
noteLongest('longestLeaseMs', leaseMs)
redis.call('HSETNX', state, 'longestWaitMs', digits(math.max(lastDue - nowMs, 0)))
return { 'OK', redis.call('HGET', state, 'start') or '0-0' }

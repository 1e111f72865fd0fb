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
}) do
  local reply = redis.pcall(unpack(probe))
  local failure = type(reply) == 'table' and reply.err
  if failure and not string.find(failure, 'NOGROUP', 1, true) then
    if string.find(failure, 'READONLY', 1, true) then return reply end
    return { 'REFUSED', probe[1], failure }
  end
end

if hasGroup(group) then
  if stored.format ~= FORMAT then return { 'FORMAT_1' } end
  local live, wasOrdered = liveConsumers(), redis.call('HGET', state, 'ordered')
  if wasOrdered and wasOrdered ~= ordered and live[1] and (live[2] or live[1] ~= consumer) then
    removeIfEmpty(consumer)
    return { 'ORDER_MISMATCH', group, ordered == '0' }
  end
  writeEvenIfFull()
  -- Recovery looks at the leases, so it must find there a reader that never had one.
  for _, info in ipairs(redis.call('XINFO', 'CONSUMERS', stream, group)) do
    local name = byName(info).name
    if name ~= WAITING then redis.call('ZADD', leases, 'NX', 0, name) end
  end
  local readTo = lastDeliveredId()
  if readTo ~= stored.readTo then redis.call('HDEL', state, 'countedTo') end
  store('readTo', readTo)
else
  if start == '$' then start = lastIdOf(stream) end
  local created = redis.pcall('XGROUP', 'CREATE', stream, group, start, 'MKSTREAM')
  if created.err then return { 'REFUSED', 'XGROUP', created.err } end
  -- What an earlier group of this name left behind is about entries that are no longer pending.
  redis.call('UNLINK', state, leases)
  stored = {}
  redis.call('HSET', state, 'format', FORMAT, 'born', digits(nowUs), 'start', start)
  startOver(start)
end

storeFormat()
local longestMs = math.max(leaseMs, redis.call('HGET', state, 'longestLeaseMs') or 0)
redis.call('HSET', state, 'ordered', ordered, 'longestLeaseMs', digits(longestMs))
redis.call('XGROUP', 'CREATECONSUMER', stream, group, consumer)
redis.call('ZADD', leases, digits(nowMs + leaseMs), consumer)
-- In format 1 the key expires with the last lease.
redis.call('PERSIST', leases)
return { 'OK', redis.call('HGET', state, 'start') or '0-0' }

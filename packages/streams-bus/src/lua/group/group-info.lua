-- Returns whether the group exists and whether it is paused, { name, pending, end of lease, has stopped }
-- for each live consumer, the number of dead letters, and where the dead letters end.
local exists, pendingBy, consumers = hasGroup(), {}, {}
for _, info in ipairs(exists and redis.call('XINFO', 'CONSUMERS', stream, group) or {}) do
  info = byName(info)
  pendingBy[info.name] = info.pending
end
for i, name in ipairs(liveConsumers()) do
  local hasStopped = redis.call('HEXISTS', state, 'stopped:' .. name) == 1
  consumers[i] = { name, pendingBy[name] or 0, tonumber(redis.call('ZSCORE', leases, name)), hasStopped }
end
local isPaused = redis.call('HEXISTS', state, 'paused') == 1
return { 'OK', exists, isPaused, consumers, redis.call('XLEN', dead), lastIdOf(dead) }

-- Returns whether the group exists and whether it is paused, { name, pending, end of lease, has no notice }
-- for each live consumer, the number of dead letters, and where the dead letters end.
local exists, pendingBy, consumers = hasGroup(group), {}, {}
for _, info in ipairs(exists and redis.call('XINFO', 'CONSUMERS', stream, group) or {}) do
  info = byName(info)
  pendingBy[info.name] = info.pending
end
for i, name in ipairs(liveConsumers()) do
  local hasHeard = redis.call('HEXISTS', state, 'notice:' .. name) == 0
  consumers[i] = { name, pendingBy[name] or 0, tonumber(redis.call('ZSCORE', leases, name)), hasHeard }
end
return { 'OK', exists, stored.paused and 1, consumers, redis.call('XLEN', dead), lastIdOf(dead) }

-- Requeues the entries of consumers whose lease has ended, with a note of the crash, and removes those
-- consumers once they own nothing. Gives whether it had to leave some for later.
local function recover(minIdleMs, room)
  local MAX_CONSUMERS, bytes = 100, 0

  -- A lease that ends later than the longest one could was set before the clock stepped back.
  local latest = digits(nowMs + (redis.call('HGET', state, 'longestLeaseMs') or 0))
  for _, name in ipairs(redis.call('ZRANGEBYSCORE', leases, '(' .. latest, '+inf', 'LIMIT', 0, MAX_CONSUMERS)) do
    redis.call('ZADD', leases, latest, name)
  end

  for _, name in ipairs(redis.call('ZRANGEBYSCORE', leases, '-inf', nowMs, 'LIMIT', 0, MAX_CONSUMERS)) do
    for _, row in ipairs(name ~= consumer and room > 0 and pendingWith(name, room) or {}) do
      local id, _, idleMs, attempts = unpack(row)
      -- An entry that was delivered before the clock stepped back shows no idle time.
      if idleMs >= minIdleMs or idleMs <= 0 then
        local note = noteOf(id) or {}
        note.attempts, note.crashes = attempts, (note.crashes or 0) + 1
        room, bytes = room - 1, bytes + requeue(id, note, 0)
        if room == 0 or bytes >= 1048576 then return true end
      end
    end
    if name ~= consumer then removeIfEmpty(name) end
  end
  return false
end

-- Makes a holder's lease last at least `ttlMs`. Returns 'renewed' or 'notHeld'. Safe to send twice.
local function renew(pool, owner, ttlMs)
  local endsAt = endOf(pool, owner)
  if not endsAt then return 'notHeld' end
  -- A server at maxmemory refuses ZADD as a script's first write, but not PEXPIRE.
  redis.call('PEXPIRE', pool, digits(math.max(ttlMs, redis.call('PTTL', pool))))
  redis.call('ZADD', pool, digits(math.max(endsAt, nowMs + ttlMs)), owner)
  redis.call('ZADD', pool, 'XX', 'LT', '-' .. ttlMs, 'for:' .. owner)
  return 'renewed'
end

return eachCall({ 'zset' }, renew)

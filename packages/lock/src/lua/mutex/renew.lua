-- Makes the lock last at least `ttlMs`, and never shortens it. Returns 'renewed' or 'notHeld'.
-- It always writes, so that a WAIT covers it. Safe to send twice.
local function renew(lock, owner, ttlMs)
  if redis.call('HEXISTS', lock, owner) == 0 then return 'notHeld' end
  redis.call('PEXPIRE', lock, digits(math.max(ttlMs, redis.call('PTTL', lock))))
  return 'renewed'
end

return eachCall({ 'hash' }, renew)

-- Makes the lock last at least `ttlMs`, and never shortens it. Returns 'renewed' or 'notHeld'.
-- It always writes, so that a WAIT covers it. Safe to send twice.
local function renew(lock, owner, ttlMs)
  local field, value = heldAs(lock, owner)
  if not value then return 'notHeld' end
  redis.call('PEXPIRE', lock, digits(math.max(ttlMs, redis.call('PTTL', lock))))
  if tonumber(ttlMs) > (leaseIn(value) or math.huge) then redis.call('HSET', lock, field, 'for ' .. ttlMs) end
  return 'renewed'
end

return eachCall({ 'hash' }, renew)

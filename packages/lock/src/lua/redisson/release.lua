-- Frees the lock and wakes its waiters. Returns 'released' or 'notHeld'. Safe to send twice.
local function release(lock, owner, keepMs, channel)
  if not free(lock, owner, keepMs) then return 'notHeld' end
  -- Redisson listens in one way or the other, by its settings. Redis 6 has no SPUBLISH.
  redis.pcall('PUBLISH', channel, '0')
  redis.pcall('SPUBLISH', channel, '0')
  return 'released'
end

return eachCall({ 'hash' }, release)

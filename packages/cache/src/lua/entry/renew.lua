-- Makes the lease last `leaseMs` from now. Returns 'lost' if it is no longer `owner`'s.
-- Safe to send twice.
local function renew(lease, owner, leaseMs)
  if redis.call('HGET', lease, 'owner') ~= owner then return 'lost' end
  redis.call('PEXPIRE', lease, digits(leaseMs + GRACE_MS))
  return 'ok'
end

return eachCall({ 'hash' }, renew)

-- Makes the rebuild last `leaseMs` from now. Returns 'lost' if it is no longer `builder`'s.
-- Safe to send twice.
local function renew(_, pending, upload, builder, leaseMs)
  if not isBuiltBy(pending, builder) then return 'lost' end
  redis.call('PEXPIRE', upload, leaseMs)
  redis.call('PEXPIRE', pending, leaseMs)
  return 'ok'
end

return eachCall({ 'string', 'string', 'string' }, renew)

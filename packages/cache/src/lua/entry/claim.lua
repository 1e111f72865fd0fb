-- Asks for the right to load a key. `seen` is the `freshUntil` of the entry that the caller found
-- wanting, or empty. `obsolete` names a holder whose stamps the caller found out of date. `awaited`
-- names a holder that the caller has waited for, and {'absent'} says that its load found nothing.
-- Returns {'changed'}, {'absent'}, {'held', msLeft, owner, stamps}, {'cooling', msLeft} or
-- {'granted', failures}. Safe to send twice: the owner is granted again.
local function claim(entry, lease, seen, owner, stamps, leaseMs, hasFallback, obsolete, awaited)
  if (parse(redis.call('GETRANGE', entry, 0, 63)) or '') ~= seen then return { 'changed' } end

  local holder, holderStamps, failures, absent =
    unpack(redis.call('HMGET', lease, 'owner', 'stamps', 'failures', 'absent'))
  if absent == awaited then return { 'absent' } end
  local msLeft = redis.call('PTTL', lease) - GRACE_MS
  if msLeft > 0 and holder and holder ~= owner and holder ~= obsolete then
    redis.call('HSET', lease, 'awaited', 1)
    return { 'held', msLeft, holder, holderStamps }
  end
  if msLeft > 0 and not holder and hasFallback == '1' then return { 'cooling', msLeft } end

  redis.call('HSET', lease, 'owner', owner, 'stamps', stamps)
  redis.call('PEXPIRE', lease, digits(leaseMs + GRACE_MS))
  return { 'granted', tonumber(failures) or 0 }
end

return eachCall({ 'string', 'hash' }, claim)

-- Asks for the lease that lets `owner` load a key. Safe to send twice: the owner is granted again.
--   {'changed'}                      the entry is no longer the `version` that the caller read
--   {'absent'}                       the load that the caller has `awaited` found nothing
--   {'held', msLeft, holder, stamps} another load has it. A holder named as `obsolete` loses it
--   {'backoff', msLeft}              a load has just failed, and the caller has a stale value
--   {'granted', failures}            with the number of loads that have failed in a row
local function claim(entry, lease, version, owner, stamps, leaseMs, hasFallback, obsolete, awaited)
  if (parse(redis.call('GETRANGE', entry, 0, 63)) or '') ~= version then return { 'changed' } end

  local holder, holderStamps, failures, absent =
    unpack(redis.call('HMGET', lease, 'owner', 'stamps', 'failures', 'absent'))
  if absent == awaited then return { 'absent' } end
  local msLeft = redis.call('PTTL', lease) - GRACE_MS
  if msLeft > 0 and holder and holder ~= owner and holder ~= obsolete then
    redis.call('HSET', lease, 'awaited', 1)
    return { 'held', msLeft, holder, holderStamps }
  end
  if msLeft > 0 and not holder and hasFallback == '1' then return { 'backoff', msLeft } end

  redis.call('HSET', lease, 'owner', owner, 'stamps', stamps)
  redis.call('PEXPIRE', lease, digits(leaseMs + GRACE_MS))
  return { 'granted', tonumber(failures) or 0 }
end

return eachCall({ 'string', 'hash' }, withinReplyLimit(claim))

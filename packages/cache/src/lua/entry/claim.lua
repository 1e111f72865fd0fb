-- Asks for the lease that lets `owner` load a key. Safe to send twice: the owner is granted again.
--   {'changed'}                      the entry is no longer the `version` that the caller read
--   {'absent'}                       the load that the caller has `awaited` found nothing
--   {'held', msLeft, holder, stamps, isRetry}
--                                    another load has it, and now has the caller's tags too. A holder
--                                    named as `obsolete`, or with no room for them, loses it. `isRetry`
--                                    is 1 if the load before that one failed or died
--   {'backoff', msLeft}              a load has just failed, and the caller has a stale value
--   {'granted', failures}            with the number of loads that have failed in a row
local MAX_TAGS = 100

-- The holder's stamps with the caller's tags among them, or nil if those would be too many.
local function withTags(holderStamps, stamps)
  if stamps == holderStamps or not string.find(stamps, ',', 1, true) then return holderStamps end
  local isList, list = pcall(cjson.decode, holderStamps)
  if not isList or type(list) ~= 'table' then return nil end
  local has, own = {}, cjson.decode(stamps)
  for i = 2, #list do has[list[i][1]] = true end
  for i = 2, #own do
    if not has[own[i][1]] then table.insert(list, own[i]) end
  end
  return #list <= MAX_TAGS + 1 and cjson.encode(list) or nil
end

local function claim(entry, lease, version, owner, stamps, leaseMs, hasFallback, obsolete, awaited)
  if (parse(redis.call('GETRANGE', entry, 0, 63)) or '') ~= version then return { 'changed' } end

  local holder, holderStamps, failures, absent, longestMs =
    unpack(redis.call('HMGET', lease, 'owner', 'stamps', 'failures', 'absent', 'leaseMs'))
  if absent == awaited then return { 'absent' } end
  local msLeft = redis.call('PTTL', lease) - GRACE_MS
  -- A lease has more left than its length only after the clock has stepped back.
  if holder and msLeft > (tonumber(longestMs) or msLeft) then
    msLeft = tonumber(longestMs)
    redis.call('PEXPIRE', lease, digits(msLeft + GRACE_MS))
  end
  if msLeft > 0 and holder and holder ~= owner and holder ~= obsolete then
    local shared = withTags(holderStamps, stamps)
    if shared then
      redis.call('HSET', lease, 'awaited', 1, 'stamps', shared)
      return { 'held', msLeft, holder, shared, failures and 1 or 0 }
    end
  end
  if msLeft > 0 and not holder and hasFallback == '1' then return { 'backoff', msLeft } end

  redis.call('HSET', lease, 'owner', owner, 'stamps', holder == owner and holderStamps or stamps, 'leaseMs', leaseMs)
  if holder == obsolete then
    redis.call('HDEL', lease, 'failures')
  elseif holder and holder ~= owner then
    redis.call('HSETNX', lease, 'failures', 0)
  end
  redis.call('PEXPIRE', lease, digits(leaseMs + GRACE_MS))
  return { 'granted', tonumber(failures) or 0 }
end

return eachCall({ 'string', 'hash' }, withinReplyLimit(claim))

-- Creates the stamp if it is missing, and has it last at least `lifeMs`. Returns {'ok', stamp}.
-- Safe to send twice.
local function issue(key, seed, lifeMs)
  local stamp = redis.call('GET', key)
  -- The extra quarter spares most loads a write.
  local ttl = digits(math.floor(lifeMs * 1.25))
  if not stamp then
    -- From the seed alone, a resend could bring back a stamp that was revoked in between.
    stamp = string.sub(redis.sha1hex(seed .. digits(nowUs)), 1, 16)
    redis.call('SET', key, stamp, 'PX', ttl)
  elseif not string.match(stamp, '^%x+$') then
    corrupt(key)
  elseif redis.call('PTTL', key) < tonumber(lifeMs) then
    redis.call('PEXPIRE', key, ttl)
  end
  return { 'ok', stamp }
end

return eachCall({ 'string' }, issue)

-- A reservation is a hash:
--   value     opaque to Lua
--   request   who may prepare it again and win
--   revision  random, and new with every change. A caller reads the value, compares it, and then
--             writes only if the revision is still the one it read.

-- The revision and the request, or false if the key is free.
local function headerOf(reservation)
  local stored = redis.call('HMGET', reservation, 'revision', 'request')
  if not (stored[1] and stored[2]) and redis.call('EXISTS', reservation) == 1 then
    corrupt(reservation)
  end
  return stored[1], stored[2]
end

-- A `ttlMs` of 0 means permanently.
local function expire(reservation, ttlMs)
  if ttlMs == '0' then return redis.call('PERSIST', reservation) end
  redis.call('PEXPIRE', reservation, ttlMs)
end

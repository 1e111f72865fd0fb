-- An erasure leaves a marker, and a log entry of version 0. That entry keeps the aggregate's origin,
-- by which an import tells it from another aggregate of the same id.

-- The mark of the aggregate's first event, or '' if it has none.
local function originOf(events)
  return string.match(redis.call('LINDEX', events, 0) or '', '^%d+ (........)') or ''
end

-- Also checks the type of each key that `removeAggregate` writes.
local function isErased(events, requests, aggregate)
  redis.call('LLEN', events)
  redis.call('HLEN', requests)
  redis.call('ZCARD', ids)
  redis.call('ZCARD', refused)
  return redis.call('SISMEMBER', erased, aggregate) == 1
end

local function removeAggregate(events, requests, aggregate, random, origin)
  addToLog(pointerTo(0, newMark(random), aggregate), 0, origin)
  redis.call('SADD', erased, aggregate)
  redis.call('ZREM', ids, aggregate)
  redis.call('ZREM', refused, aggregate)
  redis.call('UNLINK', events, requests)
end

-- Removes an aggregate's events and request ids, and leaves a marker and a log entry of version 0.
-- Returns { 'OK', the version it had }, which is 0 for a repeat. Safe to send twice.
local function erase(events, requests, _, _, _, aggregate, mark)
  -- These reads also check each key's type.
  local version = redis.call('LLEN', events)
  redis.call('HLEN', requests)
  redis.call('ZCARD', ids)
  if redis.call('SISMEMBER', erased, aggregate) == 1 then
    writeAgain()
    return { 'OK', 0 }
  end
  -- Erasing frees memory, so it must work on a full server. Such a server allows every write of a
  -- script that starts with a removal, even one that removes nothing.
  redis.call('SREM', erased, aggregate)
  addToLog(0, mark, aggregate)
  redis.call('SADD', erased, aggregate)
  redis.call('ZREM', ids, aggregate)
  redis.call('UNLINK', events, requests)
  return { 'OK', version }
end

return eachAggregate(erase)

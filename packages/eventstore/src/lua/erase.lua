-- Removes an aggregate's events and request ids.
-- Returns { 'OK', the version it had }, which is 0 for a repeat. Safe to send twice.
local function erase(events, requests, _, _, _, aggregate, random)
  if isErased(events, requests, aggregate) then
    writeAgain()
    return { 'OK', 0 }
  end
  local version = redis.call('LLEN', events)
  -- Erasing frees memory, so it must work on a full server. Such a server allows every write of a
  -- script that starts with a removal, even one that removes nothing.
  redis.call('SREM', erased, aggregate)
  removeAggregate(events, requests, aggregate, random, originOf(events))
  return { 'OK', version }
end

return eachAggregate(erase)

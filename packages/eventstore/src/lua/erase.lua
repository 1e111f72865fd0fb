-- Removes an aggregate's events and request ids, if it is at the version `expected` or that is empty.
-- Returns 'CHANGED', or { 'OK', the version it had }, which is 0 for a repeat. Safe to send twice.
local function erase(events, requests, _, _, _, _, aggregate, random, expected)
  if isErased(events, requests, aggregate) then
    writeAgain()
    return { 'OK', 0 }
  end
  local version = redis.call('LLEN', events)
  if expected ~= '' and tonumber(expected) ~= version then return 'CHANGED' end
  -- Erasing frees memory, so it must work on a full server. Such a server allows every write of a
  -- script that starts with a removal, even one that removes nothing.
  redis.call('SREM', erased, aggregate)
  removeAggregate(events, requests, aggregate, random, originOf(events))
  return { 'OK', version }
end

return eachAggregate(erase)

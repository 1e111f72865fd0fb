-- Removes an aggregate's events and request ids, if it is at the version `expected` or that is empty.
-- Returns 'CHANGED', { 'ARCHIVED', ... }, or { 'OK', the version it had }, which is 0 for a repeat.
-- Safe to send twice.
local function erase(events, requests, recent, _, _, _, _, aggregate, random, expected, answer, origin)
  if isErased(events, requests, aggregate) then
    writeAgain()
    return { 'OK', 0 }
  end
  local version, base = redis.call('LLEN', events), nil
  if (archivedTo or 0) > 0 then version, base = versionOf(events, recent, aggregate) end
  if base then
    local known = versionIn(answer)
    if not known then return askArchive(version, base) end
    if version == 0 then version = known end
  end
  if expected ~= '' and tonumber(expected) ~= version then return 'CHANGED' end
  -- Erasing frees memory, so it must work on a server at maxmemory. Such a server allows every write of a
  -- script that starts with a removal, even one that removes nothing.
  redis.call('SREM', erased, aggregate)
  removeAggregate(events, requests, aggregate, random, base and origin or originOf(events))
  if base then redis.call('UNLINK', recent) end
  return { 'OK', version }
end

return eachAggregate(erase)

-- Stores what a load found, and ends its lease. Returns 'lost' if that is no longer `owner`'s.
-- Safe to send twice: the second finds no lease.
local function commit(entry, lease, wakeChannel, key, owner, freshMs, keepMs, rest)
  local holder, endLease, isAwaited = openLease(lease, wakeChannel, key)
  if holder ~= owner then return 'lost' end
  -- Those who waited have added their tags.
  local stamps = isAwaited and redis.call('HGET', lease, 'stamps')
  if stamps then rest = stamps .. string.sub(rest, string.find(rest, '\n', 1, true) or #rest + 1) end
  store(entry, freshMs, keepMs, rest)
  -- Waiters could miss an absence that expires so soon, and would each load it in turn.
  if isAwaited and tonumber(freshMs) < WAITERS_MS and not string.find(rest, '\n', 1, true) then
    endLease('absent', owner, WAITERS_MS)
  else
    endLease()
  end
  return 'ok'
end

return eachCall({ 'string', 'hash' }, commit)

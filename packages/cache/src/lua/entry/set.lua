-- Stores a value, and revokes the lease of any load of its key. Safe to send twice.
local function set(entry, lease, wakeChannel, key, dropChannel, freshMs, keepMs, rest)
  local _, endLease = openLease(lease, wakeChannel, key)
  -- STRLEN fails on a key of another type, which SET would silently replace.
  redis.call('STRLEN', entry)
  store(entry, freshMs, keepMs, rest)
  endLease()
  notify(dropChannel, 'key:' .. key)
  return 'ok'
end

return eachCall({ 'string', 'hash' }, set)

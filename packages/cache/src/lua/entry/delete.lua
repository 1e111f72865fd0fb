-- Removes an entry, and revokes the lease of any load of its key. Returns {'deleted', stamps} if
-- it had a value, or else 'none'. Safe to send twice, though the second returns 'none'.

-- A hundred tags of 1 KiB fit, with every byte escaped to six.
local MAX_HEADER_BYTES = 640000

-- Values can be large, so it reads only as far as the newline that ends the header.
local function stampsOfValue(entry, bytes)
  local text = redis.call('GETRANGE', entry, 0, bytes - 1)
  local _, _, rest = parse(text)
  local stamps = rest and string.match(rest, '^([^\n]*)\n')
  if stamps or not rest or #text < bytes or bytes >= MAX_HEADER_BYTES then return stamps end
  return stampsOfValue(entry, bytes * 8)
end

local function delete(entry, lease, wakeChannel, key, dropChannel)
  local _, endLease = openLease(lease, wakeChannel, key)
  local stamps = stampsOfValue(entry, 256)
  touchLease(lease)
  redis.call('DEL', entry)
  endLease()
  notify(dropChannel, 'key:' .. key)
  return stamps and { 'deleted', stamps } or 'none'
end

return eachCall({ 'string', 'hash' }, withinReplyLimit(delete))

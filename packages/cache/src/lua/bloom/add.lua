-- Adds a key to the filter in use and to the one being built. It creates neither: a filter of only
-- the latest keys would call all others absent. Safe to send twice.
local function setBits(filter, header, key)
  if not header then return end
  for _, offset in ipairs(offsetsOf(key, header)) do redis.call('SETBIT', filter, offset, 1) end
  confirmEarlierWrites(filter)
end

local function add(live, pending, key)
  local liveHeader, pendingHeader = readHeader(live), readHeader(pending)
  setBits(live, liveHeader, key)
  setBits(pending, pendingHeader, key)
  return 'ok'
end

return eachCall({ 'string', 'string' }, add)

-- Returns 'absent' if the key is surely absent, and 'maybe' if it may exist or there is no filter.
local function check(live, key)
  local header = readHeader(live)
  if not header then return 'maybe' end
  for _, offset in ipairs(offsetsOf(key, header)) do
    if redis.call('GETBIT', live, offset) == 0 then return 'absent' end
  end
  return 'maybe'
end

return eachCall({ 'string' }, check)

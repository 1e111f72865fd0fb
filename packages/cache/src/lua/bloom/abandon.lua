-- Ends `builder`'s rebuild, and leaves the filter in use as it is. Safe to send twice.
local function abandon(_, pending, upload, builder)
  if not isBuiltBy(pending, builder) then return 'lost' end
  redis.call('DEL', pending, upload)
  return 'ok'
end

return eachCall({ 'string', 'string', 'string' }, abandon)

-- Replaces the filter with the builder's bitmap and the adds made since the rebuild began. Their
-- headers are equal, so the OR keeps it. Returns 'lost' if either was lost. Safe to send twice.
local function finish(live, pending, upload, builder, maxAgeMs)
  if isBuiltBy(live, builder) then
    confirmEarlierWrites(live)
    return 'ok'
  end
  if not isBuiltBy(pending, builder) then return 'lost' end
  if redis.call('STRLEN', upload) ~= redis.call('STRLEN', pending) then return 'lost' end
  redis.call('BITOP', 'OR', live, pending, upload)
  if maxAgeMs ~= '-1' then redis.call('PEXPIRE', live, maxAgeMs) end
  redis.call('DEL', pending, upload)
  return 'ok'
end

return eachCall({ 'string', 'string', 'string' }, finish)

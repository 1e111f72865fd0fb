-- Removes request ids that the archive has. After `unswept`, each key is an aggregate's requests, and
-- has three arguments: its id, the JSON of the fields, and the count of archived events up to which none
-- is then left, or 0. Returns 'OK'. Safe to send twice.
local unswept = KEYS[1]
for n = 1, #KEYS - 1 do
  local aggregate, fields = ARGV[3 * n - 2], cjson.decode(ARGV[3 * n - 1])
  if fields[1] then redis.call('HDEL', KEYS[n + 1], unpack(fields)) end
  if tonumber(redis.call('ZSCORE', unswept, aggregate) or '') == tonumber(ARGV[3 * n]) then
    redis.call('ZREM', unswept, aggregate)
  end
end
return 'OK'

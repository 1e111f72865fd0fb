-- Removes request ids that the archive has. After `sweeps`, each key is an aggregate's requests, and
-- has three arguments: its id, the JSON of the fields, and the count of archived events up to which none
-- is then left, or 0. Returns 'OK'. Safe to send twice.
local unswept, sweeps, count = KEYS[1], KEYS[2], ARGV[1]
-- A server at maxmemory allows a removal, even of nothing, and then the rest of the script.
redis.call('ZREM', unswept, '')
if tonumber(count) > (tonumber(redis.call('GET', sweeps)) or 0) then redis.call('SET', sweeps, count) end
for n = 1, #KEYS - 2 do
  local aggregate, fields = ARGV[3 * n - 1], cjson.decode(ARGV[3 * n])
  if fields[1] then redis.call('HDEL', KEYS[n + 2], unpack(fields)) end
  if tonumber(redis.call('ZSCORE', unswept, aggregate) or '') == tonumber(ARGV[3 * n + 1]) then
    redis.call('ZREM', unswept, aggregate)
  end
end
return 'OK'

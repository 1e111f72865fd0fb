-- Records how many calls wait inside one instance, where the queue in Redis does not show them. The
-- instance repeats it well within TTL_MS for as long as any do. Safe to send twice.
local calls, instance, count, TTL_MS = KEYS[1], ARGV[1], ARGV[2], 1800

-- Added before the expired ones go, so that the key is never empty.
redis.call('HSET', calls, instance, count .. ' ' .. digits(nowMs + TTL_MS))
redis.call('PEXPIRE', calls, TTL_MS)
local some = redis.call('HRANDFIELD', calls, 3, 'WITHVALUES')
for n = 1, #some, 2 do
  if tonumber(string.match(some[n + 1], '%d+$')) < nowMs then redis.call('HDEL', calls, some[n]) end
end
return 'noted'

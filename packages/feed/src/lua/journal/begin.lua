-- Notes a fan-out that is about to start. Returns when it will count as abandoned, and how many others
-- do so now. Safe to send twice.
return eachCall({ 'zset' }, function(journal, job, abandonAfterMs)
  if redis.call('ZADD', journal, 'CH', digits(nowMs + abandonAfterMs), job) == 0 then writeAgain(journal) end
  return { 'ok', nowMs + abandonAfterMs, redis.call('ZCOUNT', journal, '-inf', digits(nowMs)) }
end)

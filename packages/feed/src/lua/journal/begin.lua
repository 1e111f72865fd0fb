-- Notes a fan-out that is about to start. Returns when it will count as abandoned. Safe to send twice.
return eachCall({ 'zset' }, function(journal, job, abandonAfterMs)
  redis.call('ZADD', journal, digits(nowMs + abandonAfterMs), job)
  return { 'ok', nowMs + abandonAfterMs }
end)

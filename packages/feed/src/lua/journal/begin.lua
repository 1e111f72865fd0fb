-- Notes a fan-out that is about to start. Returns when it will count as abandoned. Safe to send twice.
return eachCall({ 'zset' }, function(journal, job, patienceMs)
  redis.call('ZADD', journal, digits(nowMs + patienceMs), job)
  return nowMs + patienceMs
end)

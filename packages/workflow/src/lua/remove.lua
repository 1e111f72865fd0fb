-- Removes the run that was started with `token`, and no later one with its id.
-- Returns 'removed' or 'missing'. Safe to send twice.
return eachRun(function(header, token)
  if not header or header.token ~= token then return 'missing' end
  redis.call('DEL', run)
  redis.call('ZREM', due, id)
  redis.call('ZREM', listing(header))
  setRetrying(header, false)
  publish(ended, id)
  publish(due, id)
  return 'removed'
end)

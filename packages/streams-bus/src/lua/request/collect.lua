-- Returns the reply to a request, if it has come. Safe to send twice.
return eachCall({ 'string' }, withinReplyLimit(function(key, id)
  local reply = redis.call('GET', key)
  local storedId, status = partsOf(reply or '')
  if storedId ~= id then return 'NOT_FOUND' end
  if status == 'waiting' then return 'WAITING' end
  -- WAIT confirms only what this connection wrote, and with it all that came before.
  redis.call('PEXPIRE', key, string.format('%d', math.max(redis.call('PTTL', key), 0) + 1))
  return { 'OK', reply }
end))

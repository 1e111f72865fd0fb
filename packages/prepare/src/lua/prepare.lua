-- Reserves a free key. Returns 'reserved' if it is now `request`'s, and 'taken' if it is someone else's.
-- If `request` has it with another text, it returns { 'differs', that text } and writes nothing.
-- Safe to send twice: the same request wins again, and writes again so that a WAIT covers it.
local function prepare(reservation, request, revision, value, ttlMs, mustLast)
  local storedRevision, storedRequest = headerOf(reservation)
  if not storedRevision then
    redis.call('HSET', reservation, 'value', value, 'request', request, 'revision', revision)
    expire(reservation, ttlMs)
    return 'reserved'
  end
  if storedRequest ~= request then return 'taken' end
  local storedValue = redis.call('HGET', reservation, 'value') or corrupt(reservation)
  if storedValue ~= value then return { 'differs', storedValue } end
  -- Two calls now rely on it, so it gets a revision that neither can roll back by itself.
  if storedRevision ~= revision then revision = 'shared:' .. revision end
  redis.call('HSET', reservation, 'revision', revision)
  if mustLast == '1' then expire(reservation, ttlMs) end
  return 'reserved'
end

return eachCall({ 'hash' }, withinReplyLimit(prepare))

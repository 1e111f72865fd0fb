-- One step of a seek. `hold` pauses the group for `holdMs`, so that a caller who dies leaves no pause
-- behind, and `release` ends that. `move` also holds, and if no consumer is busy, moves the group to
-- after `position` and releases it. Returns a consumer that has not stopped, or still owns an entry.
-- Safe to send twice: `token` names the seek that was made last.
local step, token, holdMs, position = ARGV[3], ARGV[4], tonumber(ARGV[5]), ARGV[6]
if not hasGroup() then return 'NOT_FOUND' end
writeEvenIfFull()

if redis.call('HGET', state, 'seek') == token then
  confirmEarlierWrites()
  return { 'OK', false }
end
if step == 'release' then
  redis.call('HDEL', state, 'seekingUntil')
  return { 'OK', false }
end

redis.call('HSET', state, 'seekingUntil', digits(nowMs + holdMs))
for _, name in ipairs(liveConsumers()) do
  if redis.call('HEXISTS', state, 'stopped:' .. name) == 0 or pendingWith(name, 1)[1] then return { 'OK', name } end
end
if step == 'hold' then return { 'OK', false } end

-- A position in the future would skip messages that are not published yet.
if position ~= '$' and not isBefore(position, lastIdOf(stream)) then position = '$' end
-- XGROUP SETID would keep the pending entries, and they would run out of turn.
local consumers = redis.call('XINFO', 'CONSUMERS', stream, group)
redis.call('XGROUP', 'DESTROY', stream, group)
redis.call('XGROUP', 'CREATE', stream, group, position)
-- recover.lua cleans up after a consumer only if the stream knows it.
for _, info in ipairs(consumers) do redis.call('XGROUP', 'CREATECONSUMER', stream, group, byName(info).name) end
redis.call('HSET', state, 'seek', token)
redis.call('HDEL', state, 'seekingUntil')
redis.call('UNLINK', due, queues)
return { 'OK', false }

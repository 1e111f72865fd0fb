-- One step of a seek. `hold` pauses the group for `holdMs`, so that a caller who dies leaves no pause
-- behind, and `release` ends that. `move` also holds, and if no consumer is busy, moves the group to
-- after `position` and releases it. Returns a consumer that still owns an entry.
-- Safe to send twice: `token` names the seek that was made last.
local step, token, holdMs, position = ARGV[3], ARGV[4], tonumber(ARGV[5]), ARGV[6]
problem = findGroupProblem('NOT_FOUND')
if problem then return problem end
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
  if pendingWith(name, 1)[1] then return { 'OK', name } end
end
if step == 'hold' then return { 'OK', false } end

-- A position in the future would skip messages that are not published yet.
local lastId = lastIdOf(stream)
if position == '$' or not isBefore(position, lastId) then position = lastId end
-- XGROUP SETID would keep the pending entries, and they would run out of turn.
redis.call('XGROUP', 'DESTROY', stream, group)
redis.call('XGROUP', 'CREATE', stream, group, position)
startOver(position)
redis.call('HSET', state, 'seek', token)
redis.call('HDEL', state, 'seekingUntil')
for _, name in ipairs(liveConsumers()) do wake(name) end
return { 'OK', false }

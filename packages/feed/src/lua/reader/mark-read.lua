-- Moves the reader's mark, forward only. Safe to send twice.
local function markRead(mark, score, member)
  local stored = redis.call('HMGET', mark, 'score', 'member')
  local old, new = tonumber(stored[1]), tonumber(score)
  if old and (new < old or (new == old and not sortsBefore(stored[2], member))) then
    -- The mark is written again, so that a WAIT covers an earlier attempt.
    score, member = stored[1], stored[2]
  end
  redis.call('HSET', mark, 'score', score, 'member', member)
  return 'ok'
end

return eachCall({ 'hash' }, markRead)

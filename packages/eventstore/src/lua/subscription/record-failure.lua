-- Records what `owner` is failing on. A failure at the same offset keeps its time, whoever recorded
-- it. Safe to send twice, except that it counts one more attempt.
local function recordFailure(checkpoint, owner, offset, details)
  local state = stateOf(checkpoint)
  if state.owner ~= owner then return 'OK' end
  local since, attempts = digits(nowMs), 0
  if state.failedOffset == tonumber(offset) then
    since, attempts = string.match(state.failure, '^%d+ (%d+) (%d+) ')
  end
  -- A removal comes first, so a full server allows the rest.
  redis.call('HDEL', checkpoint, 'failure')
  redis.call('HSET', checkpoint, 'failure', table.concat({ offset, since, digits(attempts + 1), details }, ' '))
  return 'OK'
end

return eachCall({ 'hash' }, recordFailure)

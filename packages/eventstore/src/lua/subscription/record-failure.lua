-- Records what `owner` is failing on. Safe to send twice, except that it counts one more attempt.
local function recordFailure(checkpoint, owner, offset, details)
  local state = stateOf(checkpoint)
  if state.owner == owner then noteFailure(checkpoint, state, offset, digits(nowMs), details) end
  return 'OK'
end

return eachCall({ 'hash' }, recordFailure)

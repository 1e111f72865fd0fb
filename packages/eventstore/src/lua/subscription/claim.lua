-- Makes `owner` the partition's owner, if it has none and is not paused.
-- Returns { 'CLAIMED', offset, mark } or { 'BUSY', ms until it may be free }. Safe to send twice.
local function claim(checkpoint, log, owner, leaseMs)
  local state = stateOf(checkpoint)
  local waitMs = state.owner == owner and 0 or state.leasedMs
  for _, leftMs in pairs(pausesOf(checkpoint)) do waitMs = math.max(waitMs, leftMs) end
  if waitMs > 0 then return { 'BUSY', waitMs } end
  local mark = markAt(log, digits(state.offset)) or corrupt(log)
  setOwner(checkpoint, owner, nowMs + leaseMs, state.offset)
  return { 'CLAIMED', state.offset, mark }
end

return eachCall({ 'hash', 'stream' }, claim)

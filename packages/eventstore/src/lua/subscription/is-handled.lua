-- Tells whether the checkpoint has passed the entry that has this offset and mark. If not, it asks the
-- owner to commit as soon as it has handled that entry. Returns 'HANDLED', 'LOST' if the log has no
-- such entry, or { 'PENDING', why }. Only reads.
local function isHandled(checkpoint, log, offset, mark, channel, partition)
  if markAt(log, offset) ~= mark then return 'LOST' end
  local state = stateOf(checkpoint)
  if not state.exists then return { 'PENDING', 'absent' } end
  if isResetting(checkpoint) then return { 'PENDING', 'resetting' } end
  if state.offset >= tonumber(offset) then return 'HANDLED' end
  if state.leasedMs <= 0 then return { 'PENDING', state.isPaused and 'paused' or 'unowned' } end
  redis.pcall('PUBLISH', channel, partition .. ' ' .. offset)
  return { 'PENDING', state.failedOffset == state.offset + 1 and 'failing' or 'behind' }
end

return eachCall({ 'hash', 'stream' }, isHandled)

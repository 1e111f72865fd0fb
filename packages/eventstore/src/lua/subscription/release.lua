-- Gives up the partition if it is `owner`'s, and tells whoever waits for it. Returns 'OK', or 'NOTED'
-- if `seen` has shown a rewind. Safe to send twice.
local function release(checkpoint, log, owner, seen, channel, partition)
  local status = noteRewind(checkpoint, log, seen) or 'OK'
  if status == 'ASK_ARCHIVE' then return status end
  local stored = stateOf(checkpoint).owner
  if stored ~= owner and stored ~= 'deposed:' .. owner then return status end
  removeOwner(checkpoint)
  redis.pcall('PUBLISH', channel, partition)
  return status
end

return eachCall({ 'hash', 'stream' }, release)

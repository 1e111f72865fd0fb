-- Gives up the partition if it is `owner`'s, and tells whoever waits for it. Safe to send twice.
local function release(checkpoint, owner, channel, partition)
  local stored = stateOf(checkpoint).owner
  if stored ~= owner and stored ~= 'deposed:' .. owner then return 'OK' end
  removeOwner(checkpoint)
  redis.pcall('PUBLISH', channel, partition)
  return 'OK'
end

return eachCall({ 'hash' }, release)

-- Removes a group with its dead letters, unless a consumer is alive. Safe to send twice.
local alive = liveConsumers()[1]
if alive then return { 'GROUP_IN_USE', group, alive } end

redis.call('UNLINK', unpack(KEYS, 6, GROUP_KEYS))
saveIdle('')
if hasGroup(group) then redis.call('XGROUP', 'DESTROY', stream, group) end
confirmEarlierWrites()
return 'OK'

-- Removes a group with its dead letters, unless a consumer is alive. Safe to send twice.
local alive = liveConsumers()[1]
if alive then return { 'GROUP_IN_USE', group, alive } end

redis.call('UNLINK', state, leases, due, queues, dead, deadIndex)
if hasGroup() then redis.call('XGROUP', 'DESTROY', stream, group) end
confirmEarlierWrites()
return 'OK'

-- Returns the consumers that take work, the pending rows of this one, when the next entry is due,
-- and 1 if a large entry is unread. A consumer that is leaving says so here, and keeps its lease.
-- Safe to send twice.
local consumer, isLeaving, limit = ARGV[3], ARGV[4] == '1', ARGV[5]
if not hasGroup() then return { 'NOT_JOINED' } end

if isLeaving and redis.call('ZSCORE', leases, consumer) then
  writeEvenIfFull()
  redis.call('HSET', state, 'leaving:' .. consumer, 1)
end

local members = {}
for _, name in ipairs(liveConsumers()) do
  if redis.call('HEXISTS', state, 'leaving:' .. name) == 0 then members[#members + 1] = name end
end
local owned = redis.call('XPENDING', stream, group, '-', '+', limit, consumer)
local hasLargeUnread = stored[3] and isBefore(lastDeliveredId(), stored[3])
return { 'OK', members, owned, msUntilDue(), hasLargeUnread and 1 or 0 }

-- Returns the consumers that take work, { id, attempts } for each entry of this one, the time until
-- the next entry is due, and whether a large entry is unread. A consumer that is leaving says so here,
-- and keeps its lease. Safe to send twice.
local consumer, isLeaving, limit = ARGV[3], ARGV[4] == '1', ARGV[5]
if not hasGroup() then return { 'NOT_JOINED', group } end

if isLeaving and redis.call('ZSCORE', leases, consumer) then
  writeEvenIfFull()
  redis.call('HSET', state, 'leaving:' .. consumer, 1)
end

local members = {}
for _, name in ipairs(liveConsumers()) do
  if redis.call('HEXISTS', state, 'leaving:' .. name) == 0 then members[#members + 1] = name end
end
local owned = pendingWith(consumer, limit)
local hasLargeUnread = lastLarge and isBefore(lastDeliveredId(), lastLarge)
return { 'OK', members, owned, msUntilDue(), hasLargeUnread }

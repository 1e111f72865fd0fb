-- Returns the consumers that take work, { id, attempts } for each entry of this one, the time until
-- the next entry is due, whether a large entry is unread, whether the group is paused, and the time
-- until the next promotion. A consumer says here that it is leaving, which keeps its lease, and that
-- it has stopped for a pause. Safe to send twice.
local consumer, isLeaving, hasStopped, limit = ARGV[3], ARGV[4] == '1', ARGV[5] == '1', ARGV[6]
if not hasGroup() then return { 'NOT_JOINED', group } end

if isLeaving and redis.call('ZSCORE', leases, consumer) then
  writeEvenIfFull()
  redis.call('HSET', state, 'leaving:' .. consumer, 1)
end

local paused, seekingUntil, stopped = unpack(redis.call('HMGET', state, 'paused', 'seekingUntil', 'stopped:' .. consumer))
local isPaused = (paused or tonumber(seekingUntil or 0) > nowMs) and 1
-- A consumer starts again only on this script's word, so the field is never there while it runs.
local staysStopped = isPaused and hasStopped and redis.call('ZSCORE', leases, consumer) and '1'
if staysStopped ~= stopped then
  writeEvenIfFull()
  setOrRemove(state, 'stopped:' .. consumer, staysStopped)
end

-- SETID is replicated, and a group that has caught up gets its count corrected. See lag.lua.
local info = (redis.REDIS_VERSION_NUM or math.huge) < 0x070400 and groupInfo()
if info and info['entries-read'] and info.lag then
  local _, read = progressOf(info, 1)
  redis.pcall('XGROUP', 'SETID', stream, group, info['last-delivered-id'], 'ENTRIESREAD', digits(read))
end

local MAX_MOVED = 1000

-- A time that is further ahead than the longest wait was set before the clock stepped back.
local function followClock(times, longestField)
  local longestMs = redis.call('HGET', state, longestField)
  if not longestMs then return end
  local latest = digits(nowMs + longestMs)
  for _, member in ipairs(redis.call('ZRANGEBYSCORE', times, '(' .. latest, '+inf', 'LIMIT', 0, MAX_MOVED)) do
    writeEvenIfFull()
    redis.call('ZADD', times, latest, member)
  end
end

followClock(leases, 'longestLeaseMs')
followClock(due, 'longestWaitMs')

local members = {}
for _, name in ipairs(liveConsumers()) do
  if redis.call('HEXISTS', state, 'leaving:' .. name) == 0 then members[#members + 1] = name end
end
local owned = pendingWith(consumer, limit)
return { 'OK', members, owned, msUntilDue(), hasLargeUnread(), isPaused, msUntilPromotion(nowMs) }

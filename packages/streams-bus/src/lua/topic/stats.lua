-- Returns the length, the number of delayed messages, the names of the groups, and for how long a delayed
-- message or a tick has been due. Only reads.
problem = findWrongType(3, { 'zset' })
if problem then return problem end

local names = {}
for i, group in ipairs(groupsOfStream()) do names[i] = group.name end
local overdueMs = math.max(nowMs - math.min(nextDue or nowMs, nextTick or nowMs), 0)
return { 'OK', redis.call('XLEN', stream), redis.call('ZCARD', KEYS[3]), names, overdueMs }

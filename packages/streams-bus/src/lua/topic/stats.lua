-- Returns the length, the number of delayed messages, and for each group its name, lag, pending count
-- and oldest pending age. A lag that the server does not know, and the age of nothing, are false.
local delayed = KEYS[3]
problem = findWrongType(3, { 'zset' })
if problem then return problem end

local rows = {}
for i, group in ipairs(groupsOfStream()) do
  local oldest = redis.call('XPENDING', stream, group.name, '-', '+', 1)[1]
  local ageMs = oldest and math.max(nowMs - string.match(oldest[1], '%d+'), 0)
  rows[i] = { group.name, group.lag or false, group.pending, ageMs or false }
end
return { 'OK', redis.call('XLEN', stream), redis.call('ZCARD', delayed), rows }

-- Returns the length, the number of delayed messages, and for each group its name, lag, pending count,
-- oldest pending age and read count. What the server does not know, and the age of nothing, are false.
local delayed = KEYS[3]
problem = findWrongType(3, { 'zset' })
if problem then return problem end

local length, rows = redis.call('XLEN', stream), {}
for i, group in ipairs(groupsOfStream()) do
  local oldest = redis.call('XPENDING', stream, group.name, '-', '+', 1)[1]
  local ageMs = oldest and math.max(nowMs - string.match(oldest[1], '%d+'), 0)
  local lag, read = progressOf(group, 512)
  rows[i] = { group.name, lag or false, group.pending, ageMs or false, read or false }
end
return { 'OK', length, redis.call('ZCARD', delayed), rows }

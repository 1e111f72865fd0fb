-- Returns the length, the number of delayed messages, and the names of the groups. Only reads.
problem = findWrongType(3, { 'zset' })
if problem then return problem end

local names = {}
for i, group in ipairs(groupsOfStream()) do names[i] = group.name end
return { 'OK', redis.call('XLEN', stream), redis.call('ZCARD', KEYS[3]), names }

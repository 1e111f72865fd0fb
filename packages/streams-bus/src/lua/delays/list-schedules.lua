-- Returns the next cursor, and the names of some schedules.
local cursor, found = unpack(redis.call('ZSCAN', ticks, ARGV[2], 'COUNT', 100))
local names = {}
for i = 1, #found, 2 do names[#names + 1] = found[i] end
return { 'OK', cursor, names }

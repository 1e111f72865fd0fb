-- Returns { id, when it is due } for the first ARGV[2] delayed messages. Only reads.
problem = findWrongDelayedType()
if problem then return problem end

local found, rows = redis.call('ZRANGE', delayed, 0, ARGV[2] - 1, 'WITHSCORES'), {}
for i = 1, #found, 2 do
  rows[#rows + 1] = { string.sub(found[i], SERIAL_LENGTH + 1), tonumber(found[i + 1]) }
end
return { 'OK', rows }

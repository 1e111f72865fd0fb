-- Returns { 'ok', the size of the union of the days in KEYS }. Only reads.
local count = redis.pcall('PFCOUNT', unpack(KEYS))
if type(count) == 'number' then return { 'ok', count } end
if not string.find(count.err, 'WRONGTYPE', 1, true) then return count end
for _, key in ipairs(KEYS) do
  if type(redis.pcall('PFCOUNT', key)) == 'table' then return { 'CORRUPT_DATA', key } end
end

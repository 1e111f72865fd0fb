-- Returns { 'ok', the size of the union of the days in KEYS }, or 'expired' from the time in ARGV on.
-- Only reads.
if nowMs >= tonumber(ARGV[1]) then return 'expired' end
local count = redis.pcall('PFCOUNT', unpack(KEYS))
if type(count) == 'number' then return { 'ok', count } end
if not string.find(count.err, 'WRONGTYPE', 1, true) then return count end
for _, key in ipairs(KEYS) do
  if type(redis.pcall('PFCOUNT', key)) == 'table' then return { 'CORRUPT_DATA', key } end
end

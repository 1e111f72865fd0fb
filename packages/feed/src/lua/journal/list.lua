-- Returns a ZSCAN cursor and some fan-outs, each with 1 if it counts as abandoned. Only reads.
local scan = redis.call('ZSCAN', KEYS[1], ARGV[1], 'COUNT', 100)
local jobs = {}
for n = 1, #scan[2], 2 do
  jobs[#jobs + 1] = { scan[2][n], tonumber(scan[2][n + 1]) <= nowMs and 1 or 0 }
end
return { 'ok', scan[1], jobs }

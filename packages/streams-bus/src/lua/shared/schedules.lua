-- `schedules` has four fields for each schedule: `timing:`, `payload:`, `headers:` and `after:`, the time
-- up to which its ticks are dealt with. `ticks` says when to look at each again. Lua cannot read a cron
-- pattern, so a process works the ticks out, and fire.lua adds them if no other process has.
local schedules, ticks = KEYS[#KEYS - 1], KEYS[#KEYS]

problem = findWrongType(#KEYS - 1, { 'hash', 'zset' })
if problem then return problem end

local function timingOf(name)
  return unpack(redis.call('HMGET', schedules, 'timing:' .. name, 'after:' .. name))
end

local function lookAgainAt(name, time)
  redis.call('ZADD', ticks, time, name)
  nextTick = redis.call('ZRANGE', ticks, 0, 0, 'WITHSCORES')[2]
  redis.call('HSET', meta, 'nextTick', nextTick)
end

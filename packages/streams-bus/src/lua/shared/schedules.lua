-- `schedules` has four fields for each schedule: `timing:`, `payload:`, `headers:` and `after:`, the time
-- up to which its ticks are dealt with. `ticks` says when to look at each again. Lua cannot read a cron
-- pattern, so a process works the ticks out, and fire.lua adds them if no other process has.
local schedules, ticks = KEYS[#KEYS - 1], KEYS[#KEYS]
-- As in timing.ts.
local GRACE_MS = 5000

problem = findWrongType(#KEYS - 1, { 'hash', 'zset' })
if problem then return problem end

local function timingOf(name)
  return unpack(redis.call('HMGET', schedules, 'timing:' .. name, 'after:' .. name))
end

local function updateNextTick()
  nextTick = redis.call('ZRANGE', ticks, 0, 0, 'WITHSCORES')[2]
  setOrRemove(meta, 'nextTick', nextTick)
end

-- `plannedAt` is the latest time from which a schedule was planned, so it shows a clock that went back.
local function notePlannedAt(time)
  local latest = tonumber(redis.call('HGET', meta, 'plannedAt')) or 0
  if tonumber(time) > latest then redis.call('HSET', meta, 'plannedAt', digits(time)) end
end

-- By these a process tells whether the schedules that it declared were lost, or changed on purpose.
local function history()
  local origin, declarations, edits = unpack(redis.call('HMGET', meta, 'origin', 'declarations', 'edits'))
  return { origin or '', tonumber(declarations) or 0, tonumber(edits) or 0 }
end

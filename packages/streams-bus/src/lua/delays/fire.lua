-- Adds the ticks of schedules to the stream, except of those that have changed since promote.lua gave
-- them. What does not fit into one script stays due. Safe to send twice: `after` has then changed.
local partition, plannedAt = ARGV[2], ARGV[3]
-- A tick counts as at least this many bytes, which also bounds their number.
local MAX_BYTES, TICK_BYTES = 1048576, 1024
-- A process that took longer than this over one page was not working, but paused.
local MAX_PLANNING_MS = 60000
local bytes = 0
-- The clock has stepped back since, so these ticks may not be due. They are planned again.
if tonumber(plannedAt) > nowMs then return 'OK' end

local function fire(name, timing, after, newAfter, lookAt, times)
  local storedTiming, storedAfter = timingOf(name)
  if (storedTiming or '') ~= timing or (storedAfter or '') ~= after then return end
  if not redis.call('ZSCORE', ticks, name) then return end

  local payload, headers, last
  for time in string.gmatch(times, '%S+') do
    if bytes >= MAX_BYTES then
      newAfter, lookAt = last, time
      break
    end
    if not last then
      payload, headers = unpack(redis.call('HMGET', schedules, 'payload:' .. name, 'headers:' .. name))
    end
    addMessage('', partition .. '-' .. name .. '@' .. time, payload, name, headers, 'dueAt', time)
    bytes, last = bytes + math.max(#payload + #headers, TICK_BYTES), time
  end
  redis.call('HSET', schedules, 'after:' .. name, newAfter)
  redis.call('ZADD', ticks, lookAt, name)
end

for i = 4, #ARGV, 6 do
  if bytes < MAX_BYTES then fire(unpack(ARGV, i, i + 5)) end
end
if storedFormat then
  updateNextTick()
  notePlannedAt(plannedAt)
  -- The time that went into working these ticks out is no break in a backlog. See promote.lua.
  if nowMs - plannedAt <= MAX_PLANNING_MS and redis.call('HEXISTS', meta, 'backlogSince') == 1 then
    redis.call('HSET', meta, 'backlogSeenAt', digits(nowMs))
  end
end
return 'OK'

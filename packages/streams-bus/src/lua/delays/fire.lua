-- Adds a schedule's ticks to the stream, unless the schedule has changed since promote.lua gave it.
-- Safe to send twice: `after` has then changed.
local name, idStart, timing, after, newAfter, lookAt = unpack(ARGV, 2, 7)
local FIRST_TICK, MAX_BYTES = 8, 1048576

local storedTiming, storedAfter = timingOf(name)
if (storedTiming or '') ~= timing or (storedAfter or '') ~= after then return 'OK' end
if not redis.call('ZSCORE', ticks, name) then return 'OK' end

local payload, headers = unpack(redis.call('HMGET', schedules, 'payload:' .. name, 'headers:' .. name))
local bytes = 0
for i = FIRST_TICK, #ARGV do
  if bytes >= MAX_BYTES then
    newAfter, lookAt = ARGV[i - 1], ARGV[i]
    break
  end
  addMessage('', idStart .. ARGV[i], payload, name, headers, 'dueAt', ARGV[i])
  bytes = bytes + #payload + #headers
end
redis.call('HSET', schedules, 'after:' .. name, newAfter)
lookAgainAt(name, lookAt)
return 'OK'

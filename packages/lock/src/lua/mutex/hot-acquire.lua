-- acquire.lua for a lock that is free, has no queue, and whose last token is in the past. All the calls
-- of a batch get the time as their token, so that one number answers them all. token.lua has the
-- reasons for the 32 and the 60000.
local time = redis.pcall('TIME')
if time[1] then
  local now = time[1] * 1000000 + time[2]
  local lastOfRun = string.format('%d', now + 32)
  for at = 1, #KEYS, 3 do
    local lock, counter, ttlMs = KEYS[at], KEYS[at + 2], ARGV[at + 1]
    if redis.pcall('EXISTS', lock, KEYS[at + 1]) ~= 0 then break end
    local last = redis.pcall('GET', counter)
    if last and (tonumber(last) or now) >= now then break end
    if redis.pcall('SET', counter, lastOfRun, 'PX', '60000').err then break end
    redis.call('HSET', lock, ARGV[at], 'for ' .. ttlMs)
    redis.call('PEXPIRE', lock, ttlMs)
    if at + 2 == #KEYS then return now end
    answered = answered or {}
    answered[#answered + 1] = now
  end
end

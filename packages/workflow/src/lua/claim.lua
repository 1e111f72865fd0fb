-- A worker's poll. It puts off up to `count` due runs for a moment, in which this worker takes them and
-- the others find different ones. It also lists the worker as alive, and unlists runs that have expired.
-- Returns { 'claimed', the time until there is more to do or -1, ids... }. Safe to send twice.
local due, live, ended, workers = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local worker, aliveMs, count, holdMs = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4]
local MAX_UNLISTED, MAX_WOKEN = 1000, 10000

-- A worker's name ends with how long it counts as alive, and it has more left only after the clock has
-- stepped back. Leases would then end late, so the runs that may have one are made due, for take.lua.
local version, hasSteppedBack = string.match(worker, '^%d+'), false
local late = redis.call('ZRANGEBYSCORE', workers, '(' .. digits(nowMs + aliveMs), '+inf', 'WITHSCORES')
for i = 1, #late, 2 do
  local itsVersion, itsMs = string.match(late[i], '^(%d+):.*:(%d+)$')
  if itsVersion == version and tonumber(late[i + 1]) > nowMs + itsMs then
    redis.call('ZADD', workers, digits(nowMs + itsMs), late[i])
    hasSteppedBack = true
  end
end
for _, state in ipairs(hasSteppedBack and { 'running', 'undoing' } or {}) do
  local members = redis.call('ZRANGEBYLEX', live, '[' .. state, '(' .. state .. ';', 'LIMIT', 0, MAX_WOKEN)
  for _, member in ipairs(members) do
    redis.call('ZADD', due, 'XX', 'LT', digits(nowMs), string.match(member, '^%a+:%d+:(.*)'))
  end
end

local reply = { 'claimed', -1 }
-- An idle worker writes only when half of its time is over.
if (tonumber(redis.call('ZSCORE', workers, worker)) or 0) < nowMs + aliveMs / 2 then
  redis.call('ZREMRANGEBYSCORE', workers, '-inf', digits(nowMs))
  redis.call('ZADD', workers, digits(nowMs + aliveMs), worker)
  if redis.call('PTTL', workers) < aliveMs then redis.call('PEXPIRE', workers, digits(aliveMs)) end
end

for _, state in ipairs({ 'done', 'failed', 'cancelled' }) do
  local upTo = string.format('(%s:%014d', state, nowMs)
  local expired = redis.call('ZRANGEBYLEX', ended, '[' .. state, upTo, 'LIMIT', 0, MAX_UNLISTED)
  if #expired > 0 then redis.call('ZREM', ended, unpack(expired)) end
  if #expired == MAX_UNLISTED then reply[2] = 0 end
end

if count == 0 then return reply end
for i, id in ipairs(redis.call('ZRANGEBYSCORE', due, '-inf', digits(nowMs), 'LIMIT', 0, count)) do
  redis.call('ZADD', due, digits(nowMs + holdMs), id)
  reply[i + 2] = id
end
local first = redis.call('ZRANGEBYSCORE', due, '-inf', '(+inf', 'WITHSCORES', 'LIMIT', 0, 1)[2]
if first and reply[2] < 0 then reply[2] = math.max(first - nowMs, 0) end
return reply

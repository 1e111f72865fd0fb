-- ARGV has states, and the keys from the fifth on are the `due` keys of versions. Returns { 'stats',
-- the count of each state, the living workers, { runs, due, overdue ms } of each version, how many runs
-- retry, the member of the one that has done so for the longest }.
local live, ended, workers = KEYS[1], KEYS[2], KEYS[3]
local now, counts, versions = digits(nowMs), {}, {}
for i, state in ipairs(ARGV) do
  local last = '(' .. state .. ';'
  counts[i] = redis.call('ZLEXCOUNT', live, '[' .. state, last)
    + redis.call('ZLEXCOUNT', ended, string.format('[%s:%014d', state, nowMs), last)
end
for i = 5, #KEYS do
  local due = KEYS[i]
  local first = redis.call('ZRANGEBYSCORE', due, '-inf', now, 'WITHSCORES', 'LIMIT', 0, 1)[2]
  versions[i - 4] = { redis.call('ZCARD', due), redis.call('ZCOUNT', due, '-inf', now), nowMs - (first or nowMs) }
end
local retrying = redis.call('ZLEXCOUNT', live, '[retrying:', '(retrying;')
local longest = redis.call('ZRANGEBYLEX', live, '[retrying:', '(retrying;', 'LIMIT', 0, 1)[1] or ''
return { 'stats', counts, redis.call('ZRANGEBYSCORE', workers, now, '+inf'), versions, retrying, longest }

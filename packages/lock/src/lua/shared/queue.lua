-- Waiters take turns through one sorted set. A waiter's own name is scored by its order of arrival,
-- from 1. `until:<name>` is scored by when it stops counting as alive, negated to keep the two
-- apart. A waiter asks again well within WAITER_TTL_MS, so a dead one holds others up no longer.
local WAITER_TTL_MS = 1800

local function joinQueue(queue, owner)
  local last = redis.call('ZRANGE', queue, '-1', '-1', 'WITHSCORES')[2]
  redis.call('ZADD', queue, 'NX', (tonumber(last) or 0) + 1, owner)
  redis.call('ZADD', queue, digits(-(nowMs + WAITER_TTL_MS)), 'until:' .. owner)
  redis.call('PEXPIRE', queue, WAITER_TTL_MS)
end

local function leaveQueue(queue, owner)
  return redis.call('ZREM', queue, owner, 'until:' .. owner)
end

-- Takes `owner` out of the queue unless it held the lock. Tells whether others
-- wait, without looking at a queue that it has emptied, which a migrating slot would refuse.
local function hasOtherWaiters(queue, owner, wasHeld)
  local size = redis.call('ZCARD', queue)
  return size > (wasHeld and 0 or leaveQueue(queue, owner))
end

local function frontOfQueue(queue, count)
  return redis.call('ZRANGE', queue, '1', '+inf', 'BYSCORE', 'LIMIT', '0', count)
end

-- The first live waiter, and how long it still counts as alive. Drops dead ones on the way.
local function firstInQueue(queue)
  for _ = 1, 100 do
    local first = frontOfQueue(queue, '1')[1]
    if not first then return nil end
    local aliveMs = -(redis.call('ZSCORE', queue, 'until:' .. first) or corrupt(queue)) - nowMs
    if aliveMs > 2 * WAITER_TTL_MS then
      -- The clock has stepped back since it asked.
      aliveMs = WAITER_TTL_MS
      redis.call('ZADD', queue, digits(-(nowMs + aliveMs)), 'until:' .. first)
    end
    if aliveMs > 0 then return first, aliveMs end
    -- The last one is left to expire with the key, which the caller still has to use.
    if redis.call('ZCARD', queue) <= 2 then return nil end
    leaveQueue(queue, first)
  end
  -- The caller comes back at once, and drops some more.
  return '', 1
end

-- An owner is `<instance>:...`, and each instance listens on `<prefix>lock:wake:<instance>`.
-- Waiters also poll, so an ACL that forbids the channel costs only speed.
local function wake(queue, owner)
  local namespace = string.match(queue, '^(.*lock:)[%l:]-{[^{]*$')
  redis.pcall('PUBLISH', namespace .. 'wake:' .. string.match(owner, '^[^:]*'), owner)
end

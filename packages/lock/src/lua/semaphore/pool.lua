-- A pool of permits is one sorted set, so that an eviction cannot take half of it. Each holder is a
-- member, scored by when its lease ends, and an owner's name ends in `:<permits>`. Two more members
-- hold counts, negated to keep them apart: `total`, and `used`. So does `for:<owner>`: the longest
-- lease that this holder has asked for.

local function permitsOf(owner)
  return tonumber(string.match(owner, ':(%d+)$')) or 0
end

local function countOf(pool, name)
  local score = redis.call('ZSCORE', pool, name)
  return score and -score
end

-- Keeps the key even with no holder left, since a migrating slot would refuse any later command on it.
local function removeHolder(pool, owner)
  redis.call('ZREM', pool, owner, 'for:' .. owner)
  redis.call('ZINCRBY', pool, permitsOf(owner), 'used')
end

-- `setHolder` for a pool that does not exist, in two commands.
local function openPool(pool, owner, ttlMs, total)
  local used = '-' .. string.match(owner, '%d+$')
  redis.call('ZADD', pool, digits(nowMs + ttlMs), owner, used, 'used', '-' .. total, 'total', '-' .. ttlMs, 'for:' .. owner)
  redis.call('PEXPIRE', pool, ttlMs)
end

-- Also moves a holder's end. The pool lasts as long as its last holder.
local function setHolder(pool, owner, endsAt, total)
  if redis.call('ZADD', pool, digits(endsAt), owner, digits(nowMs - endsAt), 'for:' .. owner) == 2 then
    redis.call('ZINCRBY', pool, -permitsOf(owner), 'used')
    redis.call('ZADD', pool, -total, 'total')
  end
  redis.call('PEXPIRE', pool, digits(math.max(endsAt - nowMs, redis.call('PTTL', pool))))
end

-- When `owner`'s lease ends, or nil if it has none.
local function endOf(pool, owner)
  local endsAt = tonumber(redis.call('ZSCORE', pool, owner))
  if endsAt and endsAt > nowMs then return endsAt end
end

-- More than a lease is left only after the clock has stepped back. Such a lease then runs from now.
local function followClock(pool)
  for _ = 1, 100 do
    local last = redis.call('ZRANGE', pool, '-1', '-1', 'WITHSCORES')
    local leaseMs = last[1] and countOf(pool, 'for:' .. last[1])
    if not leaseMs or tonumber(last[2]) <= nowMs + leaseMs then return end
    redis.call('ZADD', pool, digits(nowMs + leaseMs), last[1])
  end
end

-- The permits in use, after taking back those of dead holders.
local function usedPermits(pool)
  local used = countOf(pool, 'used')
  if not used then return redis.call('EXISTS', pool) == 0 and 0 or corrupt(pool) end
  for _, dead in ipairs(redis.call('ZRANGE', pool, '1', digits(nowMs), 'BYSCORE', 'LIMIT', 0, 100)) do
    removeHolder(pool, dead)
    used = used - permitsOf(dead)
  end
  return used
end

-- Calls `visit` with each waiter, in order, for as long as their requests fit into `free` permits.
-- Nobody passes a waiter who does not fit, so a large request is never starved. Returns the permits
-- left for a newcomer, and how long the first waiter still counts as alive.
local function eachFitting(queue, free, visit)
  local first, firstAliveMs = firstInQueue(queue)
  if not first or free <= 0 then return free, firstAliveMs end
  local limit = math.min(free, 1000)
  local waiters = frontOfQueue(queue, limit)
  for _, waiter in ipairs(waiters) do
    free = free - permitsOf(waiter)
    if free < 0 then break end
    visit(waiter)
  end
  return #waiters < limit and free or 0, firstAliveMs
end

-- An exclusive lock is a hash with one field, its owner, and always has a TTL. The value `for <ms>`
-- is the longest lease that the owner has asked for. Any other value, such as Redisson's, says nothing.
--
-- A waiter puts this before the field's name. The holder's bare HDEL then misses, and it runs the
-- release that wakes the queue.
local MARK = '+'

-- The field and its value, if the lock is `owner`'s.
local function heldAs(lock, owner)
  local plain, marked = unpack(redis.call('HMGET', lock, owner, MARK .. owner))
  return plain and owner or marked and MARK .. owner, plain or marked
end

local function leaseIn(value)
  return tonumber(string.match(value, '^for (%d+)$'))
end

-- How long someone else still holds the lock. Nil if it is free, or `owner`'s own.
local function heldByOtherMs(lock, owner)
  local ttl = redis.call('PTTL', lock)
  if ttl == -2 or redis.call('HEXISTS', lock, owner) == 1 then return nil end
  if ttl == -1 then corrupt(lock) end
  -- More than a lease is left only after the clock has stepped back.
  local leaseMs = leaseIn(redis.call('HVALS', lock)[1])
  if leaseMs and ttl > leaseMs + 1 then redis.call('PEXPIRE', lock, string.format('%d', leaseMs)) end
  return math.min(ttl, leaseMs or ttl) + 1
end

-- Writes even when `owner` has it already, so that a WAIT after a resend covers the lock.
local function take(lock, owner, ttlMs, value)
  redis.call('HSET', lock, owner, value or 'for ' .. ttlMs)
  redis.call('PEXPIRE', lock, ttlMs)
end

-- Tells whether it was `owner`'s. For `keepMs` it stays locked, under a name that nobody renews.
local function free(lock, owner, keepMs)
  if keepMs == '0' then return redis.call('HDEL', lock, owner, MARK .. owner) == 1 end
  local field = heldAs(lock, owner)
  if not field then return false end
  -- A server at maxmemory allows PEXPIRE as a first write. The owner goes last, so the key is never empty.
  redis.call('PEXPIRE', lock, keepMs)
  redis.call('HSET', lock, 'released:' .. owner, 'for ' .. keepMs)
  return redis.call('HDEL', lock, field) == 1
end

-- An entry is "1|<freshUntil>|<keepMs>|<stamps>", and then a newline and the value if it has one.
-- `keepMs` is how long it stays after `freshUntil`, and -1 means for ever. A `freshUntil` that starts
-- with 0 was set by markStale: it is in units of 10 ms, and has passed even if the clock is set back.

-- A lease's key outlives the lease by this much. A load that could not renew in time can then still
-- store its value, provided that nobody took over or invalidated, and a back-off keeps its count.
local GRACE_MS = 60000
-- Every waiter asks again within this time, even if it is not woken.
local WAITERS_MS = 2000

-- Gives `freshUntil`, `keepMs` and the rest, or nil for text that is not an entry.
local function parse(text)
  return string.match(text or '', '^1|(%d+)|(%-?%d+)|(.*)$')
end

local function store(entry, freshMs, keepMs, rest)
  local text = '1|' .. digits(nowMs + freshMs) .. '|' .. keepMs .. '|' .. rest
  if keepMs == '-1' then
    redis.call('SET', entry, text)
  elseif freshMs + keepMs > 0 then
    redis.call('SET', entry, text, 'PXAT', digits(nowMs + freshMs + keepMs))
  else
    redis.call('DEL', entry)
  end
end

-- Reads the lease, which also proves its type before any write. Gives the owner, a function that
-- ends the lease and wakes its waiters, and whether there are any. Without its lease, a load can no
-- longer store anything. If the function is given a field, that field stays for `lastsMs`.
local function openLease(lease, wakeChannel, key)
  local owner, awaited = unpack(redis.call('HMGET', lease, 'owner', 'awaited'))
  return owner, function(field, value, lastsMs)
    if field then
      -- A server at maxmemory lets a script write only if it starts with a removal. In a migrating slot a key
      -- that was emptied cannot be written again, so `stamps` stays until the new field is there.
      redis.call('HDEL', lease, 'owner', 'leaseMs', 'awaited', 'failures', 'absent')
      redis.call('HSET', lease, field, value)
      redis.call('HDEL', lease, 'stamps')
      redis.call('PEXPIRE', lease, digits(lastsMs))
    else
      redis.call('DEL', lease)
    end
    if awaited then notify(wakeChannel, key) end
  end, awaited
end

-- WAIT confirms only what this connection wrote, and an earlier call that no replica has may have left
-- nothing to remove. So an invalidation always gives itself a lease to end.
local function touchLease(lease)
  -- A server at maxmemory allows a removal, even of nothing, and then the rest of the script.
  redis.call('HDEL', lease, '')
  redis.call('HSET', lease, 'owner', '')
end

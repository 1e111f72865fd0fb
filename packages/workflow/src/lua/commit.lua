-- The owner's write number `write`: it adds `entries`, and with an `exit` it leaves the run.
--   exit 'waiting'   until the time `when` or for `forMs`, whichever is sooner. Either may be empty
--        'released'  for another worker to go on
--        'stuck'     with the cause in `outcome`
--        any other   is the final state, with `outcome`, and is kept for `forMs`
-- `flags` has an s if the run is to be undone, and an r if it retries a step or an undo.
-- The owner has read `seen` elements. If a signal or a cancel has come since, the exit is not taken, so
-- no run goes to sleep on one or finishes past it.
-- Returns 'lost', 'left' or { 'kept', as `withHistory` }. Safe to send twice.

local function leave(header, exit, when, forMs, outcome)
  header.leaseUntil, header.leaseMs = 0, nil
  if exit == 'released' then return makeDue() end
  if exit == 'waiting' then
    if not header.stopping then setState(header, 'waiting') end
    local dueAt = math.min(tonumber(when) or math.huge, nowMs + (tonumber(forMs) or math.huge))
    return redis.call('ZADD', due, dueAt < math.huge and digits(dueAt) or '+inf', id)
  end
  header.outcome = append(header, outcome) - 1
  setRetrying(header, false)
  publish(ended, id)
  if exit == 'stuck' then
    setState(header, 'stuck')
    return redis.call('ZADD', due, '+inf', id)
  end
  setState(header, exit, nowMs + forMs)
  redis.call('ZREM', due, id)
  redis.call('PEXPIREAT', run, digits(header.expiresAt))
  if redis.call('PTTL', ended) < tonumber(forMs) then redis.call('PEXPIRE', ended, forMs) end
end

return eachRun(function(header, owner, write, seen, entries, flags, exit, when, forMs, outcome)
  if not header or header.owner ~= owner then return 'lost' end
  write, seen = tonumber(write), tonumber(seen)
  local length = redis.call('LLEN', run)
  -- A failover has lost what the owner builds on.
  if write > header.writes + 1 or write < header.writes or seen > length then return 'lost' end
  local isNew, hasNews = write > header.writes, length > seen
  header.writes = write
  -- A server at maxmemory refuses only a script's first write. For a resend, it is what a WAIT covers.
  if isNew and entries ~= '' then
    length = append(header, entries)
  else
    save(header)
  end
  if isNew then
    setRetrying(header, string.find(flags, 'r') ~= nil)
    if string.find(flags, 's') and not header.stopping then
      header.stopping = 'failed'
      setActive(header)
    end
    if exit ~= '' and not hasNews then leave(header, exit, when, forMs, outcome) end
    save(header)
  end
  if header.leaseUntil == 0 then return 'left' end
  return hasNews and withHistory('kept', seen) or { 'kept', nowMs, length }
end)

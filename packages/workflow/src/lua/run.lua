-- What the scripts that change a run share. Every unfinished run is in `due`, with the time at which a
-- worker must look at it: now, the end of its sleep, or the end of its owner's lease. One that only a
-- call from outside can wake has the time +inf, and that call sets it.

local run, due, live, ended, id

-- An index of another type would stop a script halfway. A batch looks at each one once.
local isChecked = {}
local function checkIndex(key)
  isChecked[key] = isChecked[key] or redis.call('ZCARD', key)
end

-- Runs `handle` for each call of the batch, with the run's header if it exists.
local function eachRun(handle)
  return eachCall({ 'list', 'zset', 'zset', 'zset', 'none' }, withinReplyLimit(function(...)
    local _
    run, due, live, ended, _, id = ...
    for _, key in ipairs({ due, live, ended }) do checkIndex(key) end
    return handle((headerOf(run)), select(7, ...))
  end))
end

local function save(header)
  redis.call('LSET', run, 0, cjson.encode(header))
end

-- Adds entries, which are JSON objects with commas between them. Gives the new length of the list.
local function append(header, entries)
  header.bytes, header.updatedAt = header.bytes + #entries, nowMs
  return redis.call('RPUSH', run, '[' .. digits(nowMs) .. ',' .. entries .. ']')
end

-- The index that lists the run, and its member there. Members sort by state, and then by time.
local function listing(header)
  local time = string.format('%014d', header.expiresAt or header.startedAt)
  return header.expiresAt and ended or live, header.state .. ':' .. time .. ':' .. id
end

local function list(header)
  local index, member = listing(header)
  redis.call('ZADD', index, 0, member)
end

local function setState(header, state, expiresAt)
  if state == header.state then return end
  redis.call('ZREM', listing(header))
  header.state, header.expiresAt, header.updatedAt = state, expiresAt, nowMs
  list(header)
end

-- A run is in `live` a second time while it retries, so that `stats` finds it among any number.
local function setRetrying(header, isRetrying)
  if isRetrying == (header.failingSince ~= nil) then return end
  local member = string.format('retrying:%014d:', header.failingSince or nowMs) .. id
  if isRetrying then redis.call('ZADD', live, 0, member) else redis.call('ZREM', live, member) end
  header.failingSince = isRetrying and nowMs or nil
end

local function setActive(header)
  setState(header, header.stopping and 'undoing' or 'running')
end

local function lease(header, leaseMs)
  header.leaseUntil, header.leaseMs = nowMs + leaseMs, tonumber(leaseMs)
  redis.call('ZADD', due, digits(header.leaseUntil), id)
end

-- Listeners also poll, so a user who may not publish only makes them slower.
local function publish(channel, message)
  redis.pcall('PUBLISH', channel, message)
end

local function makeDue()
  redis.call('ZADD', due, 'LT', digits(nowMs), id)
  publish(due, '')
end

local function isDueKeyOf(header)
  return string.match(due, '%d+$') == digits(header.version)
end

-- A reply for the owner: the time, the length of the list, and its elements from `from` on.
local function withHistory(status, from)
  local reply = { status, nowMs, redis.call('LLEN', run) }
  for i, element in ipairs(redis.call('LRANGE', run, from, -1)) do reply[i + 3] = element end
  return reply
end

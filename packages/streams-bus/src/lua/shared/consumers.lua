local function liveConsumers()
  return redis.call('ZRANGEBYSCORE', leases, '(' .. digits(nowMs), '+inf')
end

-- Makes a consumer look at the group again. It removes the field once it has acted on what it saw.
local function notify(consumer)
  redis.call('HSET', state, 'notice:' .. consumer, digits(nowUs))
  wake(consumer)
end

local function idleConsumers()
  return redis.call('HGET', meta, 'idle:' .. group) or ''
end

local function saveIdle(list)
  if list == '' then return redis.call('HDEL', meta, 'idle:' .. group) end
  redis.call('HSET', meta, 'idle:' .. group, list, 'idle', 1)
end

local function without(list, consumer)
  local at = string.find(' ' .. list, ' ' .. consumer .. ' ', 1, true)
  return at and string.sub(list, 1, at - 1) .. string.sub(list, at + #consumer + 1) or list
end

-- DELCONSUMER would drop the entries of a consumer that has any.
local function removeIfEmpty(consumer)
  if pendingWith(consumer, 1)[1] then return end
  redis.call('XGROUP', 'DELCONSUMER', stream, group, consumer)
  redis.call('HDEL', state, 'turn:' .. consumer, 'notice:' .. consumer)
  redis.call('ZREM', leases, consumer)
  saveIdle(without(idleConsumers(), consumer))
end

-- Forgets all that is pending, and reads on after `position`.
local function startOver(position)
  redis.call('UNLINK', due, queue, lanes, turns, limited, held, notes, formerLines)
  store('readTo', position)
  store('countedTo', false)
end

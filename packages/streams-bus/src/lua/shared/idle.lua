-- Consumers wait on pub/sub, each on its own channel. Those with a free handler and nothing to do are
-- listed in the field `idle:<group>` of `meta`, each name with a space after it, so that new work wakes
-- one and not all. The field `idle` says whether any group may have such a list.

-- Consumers also poll, so a user who may not publish only makes them slower.
local function wake(consumer)
  local namespace, partition = string.match(stream, '^(.*){.*:(%d+)}$')
  redis.pcall('PUBLISH', namespace .. 'consumer:' .. consumer, partition)
end

-- Gives the rest of the list.
local function wakeFirst(list)
  local consumer, rest = string.match(list, '^(%S+) (.*)$')
  if consumer then wake(consumer) end
  return rest or ''
end

local function wakeEachGroup()
  local fields, isAnyLeft = redis.call('HGETALL', meta), false
  for i = 1, #fields, 2 do
    if string.sub(fields[i], 1, 5) == 'idle:' then
      local rest = wakeFirst(fields[i + 1])
      setOrRemove(meta, fields[i], rest ~= '' and rest)
      isAnyLeft = isAnyLeft or rest ~= ''
    end
  end
  if not isAnyLeft then redis.call('HDEL', meta, 'idle') end
  -- Once is enough for a script: a consumer that leaves work behind wakes the next.
  hasIdle = false
end

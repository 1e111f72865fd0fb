local MAX_COPIED_FIELDS, MAX_NAME_BYTES = 1000, 1024
local NOT_COPIED = { id = true, publishedAt = true, onlyGroup = true, failure = true }

-- Ends a pending entry with a letter, laid out as dead-letters.lua says.
local function deadLetter(id, fields, attempts, reason, failure)
  local values, place = valuesOf(fields), messageIdOf(id)
  local name = values.id or place
  if #name > MAX_NAME_BYTES or redis.call('HEXISTS', deadIndex, name) == 1 then name = place end
  local letter = {
    'letter', name, 'entry', id, 'attempts', attempts, 'error', reason,
    'id', values.id or place,
    'publishedAt', values.publishedAt or timeOf(id),
    'onlyGroup', group,
    'failure', failure,
  }
  for i = 1, math.min(#fields, 2 * MAX_COPIED_FIELDS), 2 do
    if not NOT_COPIED[fields[i]] then
      table.insert(letter, fields[i])
      table.insert(letter, fields[i + 1])
    end
  end
  -- After a seek, the same entry can become a dead letter twice.
  local earlier = redis.call('HGET', deadIndex, name)
  redis.call('HSET', deadIndex, name, redis.call('XADD', dead, '*', unpack(letter)))
  if earlier then redis.call('XDEL', dead, earlier) end
  finish(id)
end

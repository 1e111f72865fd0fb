local function replay(letter)
  local fields, entry = letter[2], {}
  for i = 2 * OWN_FIELDS + 1, #fields, 2 do
    if fields[i] ~= 'failure' then
      table.insert(entry, fields[i])
      table.insert(entry, fields[i + 1])
    end
  end
  local values = valuesOf(entry)
  indexEntry(addEntry(bytesOf(entry), unpack(entry)), values.priority, values.track and markOf('replayed', values.id))
end

-- With its letter gone, an entry that is still stored would look as if it had been handled.
local function markGone(letter)
  local streamId = byName({ unpack(letter[2], 1, 2 * OWN_FIELDS) }).entry
  redis.call('ZADD', marks, timeOf(streamId), markOf('gone', streamId))
end

local function removeLetters(ids, names)
  redis.call('XDEL', dead, unpack(ids))
  if redis.call('XLEN', dead) == 0 then
    redis.call('DEL', dead, deadIndex)
  else
    redis.call('HDEL', deadIndex, unpack(names))
  end
end

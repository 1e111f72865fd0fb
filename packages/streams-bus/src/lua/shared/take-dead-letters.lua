local function replay(letter)
  local fields, entry = letter[2], {}
  for i = 2 * OWN_FIELDS + 1, #fields, 2 do
    if fields[i] ~= 'failure' then
      table.insert(entry, fields[i])
      table.insert(entry, fields[i + 1])
    end
  end
  addEntry(bytesOf(entry), unpack(entry))
end

local function removeLetters(ids, names)
  redis.call('XDEL', dead, unpack(ids))
  if redis.call('XLEN', dead) == 0 then
    redis.call('DEL', dead, deadIndex)
  else
    redis.call('HDEL', deadIndex, unpack(names))
  end
end

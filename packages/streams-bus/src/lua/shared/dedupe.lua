-- Format 1 has two forms of record for a request id. KEYS[at + 1] is for one message key. KEYS[at] is
-- only read: it matches every key, unless its id has a "k" after the partition.

-- Gives the text of KEYS[at], false if there is none, or `at` if it is of another type.
local function textIn(at)
  local text = redis.pcall('GET', KEYS[at])
  if type(text) ~= 'table' then return text end
  if string.find(text.err, 'WRONGTYPE', 1, true) then return at end
  error(text)
end

-- Gives the id of the message that was first, false if there was none, or the index of a record that
-- is of another type.
local function recall(at)
  local anyId, firstId, record = textIn(at), textIn(at + 1), KEYS[at + 1]
  if anyId == at then return at end
  if firstId == at + 1 then return at + 1 end
  if not firstId and anyId and not string.find(anyId, '^%d+%-k') then
    record, firstId = KEYS[at], anyId
  end
  -- WAIT confirms only what this connection wrote.
  if firstId then redis.call('SET', record, firstId, 'KEEPTTL') end
  return firstId
end

local function remember(at, id, keepMs)
  redis.call('SET', KEYS[at + 1], id, 'PX', keepMs)
end

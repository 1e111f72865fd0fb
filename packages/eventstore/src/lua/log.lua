-- The log is a stream whose entry `<offset>-0` points at a record: `<version> <mark> <aggregate>`.
-- The mark shows when a failover has rewritten an offset. It is the start of the event's id, unless
-- the entry has that as its `origin`.

local function markOf(entry)
  return string.match(entry[2][2], '^%d+ (%S+) ')
end

-- The mark of the entry at `offset`: '' before the first, and nil if there is none.
local function markAt(log, offset)
  if tonumber(offset) == 0 then return '' end
  local entry = redis.call('XRANGE', log, offset, offset)[1]
  return entry and markOf(entry)
end

-- The offset and the mark of the last entry.
local function headOf(log)
  local entry = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
  if not entry then return 0, '' end
  return tonumber(string.match(entry[1], '^%d+')), markOf(entry)
end

-- Whether the entry at `offset` has left the log. The last one that was archived always stays.
local function isTrimmed(log, offset)
  local first = redis.call('XRANGE', log, '-', '+', 'COUNT', 1)[1]
  return first ~= nil and tonumber(string.match(first[1], '^%d+')) > tonumber(offset)
end

-- Whether the entry at `offset` has this mark, or nil if only the archive can tell. The caller then
-- asks it, and sends the answer in place of the mark: 'yes' or 'no'.
local function hasEntry(log, offset, mark)
  if mark == 'yes' or mark == 'no' then return mark == 'yes' end
  local found = markAt(log, offset)
  if not found and isTrimmed(log, offset) then return nil end
  return found == mark
end

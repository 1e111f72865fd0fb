-- Removes the log's entries from `first` to `last` and their records, which the archive has. Each of
-- their aggregates has three more keys, and two more arguments: its id, and its last version among them.
-- Returns { 'OK', the offset that was archived before }, or 'LOST' if the log is no longer the one that
-- was copied. Safe to send twice.
local layoutKey, log, unswept = KEYS[1], KEYS[2], KEYS[3]
local first, last, mark = tonumber(ARGV[1]), ARGV[2], ARGV[3]

local stored = redis.call('GET', layoutKey) or ''
local layout, archivedTo = parseLayout(stored)
if not archivedTo or archivedTo < first - 1 then return 'LOST' end
if archivedTo >= tonumber(last) then
  redis.call('XDEL', log, '0-1')
  redis.call('SET', layoutKey, stored)
  return { 'OK', archivedTo }
end
if markAt(log, last) ~= mark then return 'LOST' end

local cuts = {}
redis.call('ZCARD', unswept) -- Checks its type.
for n = 1, #KEYS / 3 - 1 do
  local list, recent, base = KEYS[3 * n + 1], KEYS[3 * n + 3], 0
  local version, upTo = redis.call('LLEN', list), tonumber(ARGV[2 * n + 3])
  if version == 0 then
    list, base = recent, tonumber(redis.call('LINDEX', recent, 0) or '')
    version = base and base + redis.call('LLEN', recent) - 1
  end
  -- With neither list it was erased, or another run has removed these.
  if version and base < upTo then
    if version < upTo then return { 'CORRUPT_DATA', list } end
    local index = list == recent and upTo - base or upTo - 1
    cuts[#cuts + 1] = { n, list, version > upTo and digits(index) }
  end
end

-- A removal comes first, so a server at maxmemory allows the rest.
redis.call('XDEL', log, '0-1')
redis.call('SET', layoutKey, layoutArchivedTo(layout, last, mark))
redis.call('XTRIM', log, 'MINID', last)
for _, cut in ipairs(cuts) do
  local n, list, index = unpack(cut)
  local requests, recent, aggregate, upTo = KEYS[3 * n + 2], KEYS[3 * n + 3], ARGV[2 * n + 2], ARGV[2 * n + 3]
  if redis.call('EXISTS', requests) == 1 then redis.call('ZADD', unswept, upTo, aggregate) end
  if index then
    redis.call('LSET', list, index, upTo)
    redis.call('LTRIM', list, index, -1)
    -- A process of format 1 would read the shortened list by the wrong indexes, so the name changes.
    if list ~= recent then redis.call('RENAME', list, recent) end
  else
    redis.call('UNLINK', list)
  end
end
return { 'OK', archivedTo }

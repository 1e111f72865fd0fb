-- Looks at the aggregates of a page that ends at `offset`. Their lists follow the first three keys, and a
-- version for each follows the first three arguments. Returns 'LOST' if the log no longer has the page,
-- 'ASK_ARCHIVE', or { 'OK', fields } with two fields for each list: its length, and the id of the event at that version
-- or ''. It may stop early, since it has to copy each of those records.
-- With `isDurable` it makes a harmless write, so that a WAIT confirms all that it has seen.
local layoutKey, log, erased = KEYS[1], KEYS[2], KEYS[3]
local isDurable, offset, mark = ARGV[1] == '1', ARGV[2], ARGV[3]
local isThere = hasEntry(log, offset, mark)
if not isThere then return isThere == nil and 'ASK_ARCHIVE' or 'LOST' end

local fields, bytes = {}, 0
for n = 1, #KEYS - 3 do
  local events, version = KEYS[n + 3], tonumber(ARGV[n + 3])
  local length = redis.call('LLEN', events)
  local record = version > 0 and redis.call('LINDEX', events, digits(version - length - 1)) or ''
  fields[2 * n - 1] = length
  fields[2 * n] = string.match(record, '^%d+ (%S+) ') or ''
  bytes = bytes + #record
  if bytes >= 1048576 then break end
end
if isDurable then
  -- A server at maxmemory allows every write of a script that starts with a removal, even of nothing.
  redis.call('SREM', erased, '')
  redis.call('SET', layoutKey, redis.call('GET', layoutKey))
end
return { 'OK', fields }

-- Appends events with their log entries, the request id and the id index: all or nothing.
-- `...` are the events, each `<UUID> <payload>`. An event's id is that UUID with a new mark in place of
-- its first 8 characters. With no events it only remembers the request. Returns one of
--   { 'APPENDED', version, recordedAt, offset }                 the offset of its last event
--   { 'APPENDED', version, recordedAt, offset, mark }           to a resend, with the log's head
--   { 'DUPLICATE', first version, last version, offset, mark }  the request's earlier events, and the head
--   { 'REMEMBERED', offset, mark }                              for no events, with the log's head
--   { 'CONFLICT', version }
--   { 'ERASED' }
--   { 'ARCHIVED', ... }                                         see `askArchive`
-- Safe to send twice: it recognises its events by the rest of the first UUID, and answers as before.
local recordedAt = digits(nowMs)

local function append(events, requests, recent, _, _, _, _, aggregate, answer, expected, expectedId, request, ...)
  local records = { ... }
  local version, base = versionOf(events, recent, aggregate)
  if not version then return { 'ERASED' } end

  local first, last
  if request ~= '' then
    first, last = string.match(redis.call('HGET', requests, request) or '', '^(%d+) (%d+)$')
  end
  if base then
    local known = versionIn(answer)
    if version == 0 and known then version, base = known, known end
    local isRefusal = first and tonumber(first) > tonumber(last)
    if first and not isRefusal and (version == 0 or tonumber(first) <= base) then
      return askArchive(version, base, first, last)
    end
    if not first and not known and (version == 0 or request ~= '' or tonumber(expected) <= base) then
      return askArchive(version, base)
    end
    events = recent
  end
  if expected == 'exists' and not base and version == 0 then return { 'CONFLICT', 0 } end
  expected = tonumber(expected) or version
  if first or expected < version then
    local start = tonumber(first) or expected + 1
    local time = records[1] and timeOf(events, version, start, string.sub(records[1], 9, 36))
    if time or first then writeAgain() end
    if time then return { 'APPENDED', start + #records - 1, time, headOf(log) } end
    if first then return { 'DUPLICATE', first, last, headOf(log) } end
  end
  if expected ~= version then return { 'CONFLICT', version } end
  -- After a failover the same version can be another event. The caller has checked an archived one.
  if expectedId ~= '' and version ~= base and not timeOf(events, version, version, expectedId) then
    return { 'CONFLICT', version }
  end

  if not records[1] then
    -- It has no entry in the log, so an export finds it by this index.
    redis.call('ZADD', refused, '0', aggregate)
    redis.call('HSET', requests, request, digits(version + 1) .. ' ' .. digits(version))
    return { 'REMEMBERED', headOf(log) }
  end
  for n, record in ipairs(records) do
    local mark = newMark(record)
    addToLog(pointerTo(version + n, mark, aggregate), #record)
    records[n] = recordedAt .. ' ' .. mark .. string.sub(record, 9)
  end
  if version == base then redis.call('RPUSH', events, digits(base)) end
  redis.call('RPUSH', events, unpack(records))
  last = version + #records
  if version == 0 then redis.call('ZADD', ids, '0', aggregate) end
  if request ~= '' then
    redis.call('HSET', requests, request, digits(version + 1) .. ' ' .. digits(last))
  end
  return { 'APPENDED', last, recordedAt, head }
end

return eachAggregate(append)

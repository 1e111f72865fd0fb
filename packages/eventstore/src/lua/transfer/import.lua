-- Stores exported records in order, and stops at the first that does not fit. After the partition's
-- keys comes `imported`, and after its arguments the latest time among these events. Then, by kind:
--              keys               arguments
--   event      events             version, log pointer, previous id, record
--   requests   events, requests   'requests', aggregate, last version, JSON of fields and values
--   erasure    events, requests   'erasure', aggregate, a random UUID, origin or '?'
-- Returns a list of one of
--   { 'OK', how many events and erasures were new }
--   { 'DIVERGED', 'GAP' or 'ARCHIVED', aggregate, the record's version, the stored version }
-- Safe to send twice: what is there already is left alone.
local importedKey, latest = KEYS[6], math.max(nowMs, ARGV[5])
local added = 0

local function aggregateIn(pointer)
  return string.match(pointer, '^%d+ %S+ (.*)$')
end

-- Most events follow a stored one. That path is kept short, since Redis bounds an import's speed.
local function importEvent(events, version, pointer, previousId, record)
  local stored = redis.call('LLEN', events)
  if stored == 0 then
    local isLive, base = versionOf(events, nil, aggregateIn(pointer))
    -- An erasure is final, so that repeating an older export brings nothing back.
    if not isLive then return end
    if base then return { 'ARCHIVED', aggregateIn(pointer), version, 0 } end
  end
  if version > stored + 1 then return { 'GAP', aggregateIn(pointer), version, stored } end
  if version <= stored then
    if timeOf(events, stored, version, string.match(record, '^%d+ (%S+)')) then return end
    return { 'DIVERGED', aggregateIn(pointer), version, stored }
  end
  if stored > 0 and not timeOf(events, stored, stored, previousId) then
    return { 'DIVERGED', aggregateIn(pointer), stored, stored }
  end
  if latest then
    -- No event up to the last imported one is later than this, which a seek relies on.
    redis.call('SET', importedKey, digits(math.max(latest, redis.call('GET', importedKey) or 0)))
    latest = nil
  end
  -- The id is the same in every import, so as a mark it would hide that the log was rewritten.
  local origin = string.match(pointer, '^%d+ (%S+)')
  addToLog(pointerTo(version, newMark(origin), aggregateIn(pointer)), #record, origin)
  redis.call('RPUSH', events, record)
  if version == 1 then redis.call('ZADD', ids, '0', aggregateIn(pointer)) end
  added = added + 1
end

local function importRequests(events, requests, aggregate, version, fields)
  local stored, base = versionOf(events, nil, aggregate)
  if not stored then return end
  if base then return { 'ARCHIVED', aggregate, tonumber(version), 0 } end
  if tonumber(version) > stored then return { 'GAP', aggregate, tonumber(version), stored } end
  fields = cjson.decode(fields)
  for n = 2, #fields, 2 do
    local first, last = string.match(fields[n], '^(%d+) (%d+)$')
    if tonumber(last) < tonumber(first) then redis.call('ZADD', refused, '0', aggregate) end
  end
  redis.call('HSET', requests, unpack(fields))
end

-- A stored erasure need not have an origin, and then matches by id alone.
local function importErasure(events, requests, aggregate, random, origin)
  if isErased(events, requests, aggregate) then return end
  if (archivedTo or 0) > 0 and select(2, versionOf(events, nil, aggregate)) then
    return { 'ARCHIVED', aggregate, 1, 0 }
  end
  local stored = originOf(events)
  if origin ~= '?' and stored ~= '' and stored ~= origin then
    return { 'DIVERGED', aggregate, 1, redis.call('LLEN', events) }
  end
  removeAggregate(events, requests, aggregate, random, origin ~= '?' and origin)
  added = added + 1
end

-- The keys of the record in hand, so that `runCall` can name one that holds something else.
local keys = { log, ids, erased, refused, importedKey }

local function importAll()
  local key = 7
  for at = 6, #ARGV, 4 do
    local kind, refusal = ARGV[at], nil
    keys[6] = KEYS[key]
    if kind == 'requests' or kind == 'erasure' then
      key = key + 1
      keys[7] = KEYS[key]
      local import = kind == 'requests' and importRequests or importErasure
      refusal = import(keys[6], keys[7], ARGV[at + 1], ARGV[at + 2], ARGV[at + 3])
    else
      refusal = importEvent(keys[6], tonumber(kind), ARGV[at + 1], ARGV[at + 2], ARGV[at + 3])
    end
    if refusal then return refusal end
    key = key + 1
  end
  writeAgain()
  return { 'OK', added }
end

local reply, failure = runCall({ 'stream', 'zset', 'set', 'zset', 'string', 'list', 'hash' }, importAll, keys)
if failure then return failure end
endBatch()
return { reply }

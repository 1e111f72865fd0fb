-- Looks through one page of a group's messages for those that match `query`: the Query of
-- store/find.ts. Returns where to go on, or false, and { place, fields, facts in JSON } for each.
-- Dead letters are listed by another script. Only reads.
local source, after, query = ARGV[3], ARGV[4], cjson.decode(ARGV[5])
local MAX_SCANNED, MAX_PENDING, MAX_BYTES = 500, 200, 1048576
if not hasGroup(group) then return 'NOT_FOUND' end
local readTo, found = stored.readTo or lastDeliveredId(), {}

local function matches(id, values)
  local any = query.anyId
  return (query.id or id) == id
    and (not any or any == id or any == values.key or any == values.requestId)
    and (query.key or values.key) == values.key
    and (query.requestId or values.requestId) == values.requestId
    and (values.onlyGroup or group) == group
end

local function add(place, fields, facts)
  if not facts or (query.state or facts.state) ~= facts.state then return end
  for i = 1, query.isBrief and #fields or 0, 2 do
    if fields[i] == 'payload' or fields[i] == 'headers' then fields[i + 1] = '' end
  end
  found[#found + 1] = { place, fields, cjson.encode(facts) }
end

local function factsOfPending(streamId, owner, attempts, idleMs)
  local note, retryAt = noteOf(streamId) or {}, redis.call('ZSCORE', due, streamId)
  local facts = { attempts = attempts, error = note.error, progress = note.progress, state = 'waiting' }
  if owner ~= WAITING then
    facts.state, facts.consumer, facts.startedAt = 'running', owner, nowMs - idleMs
  elseif retryAt then
    facts.state, facts.retryAt = 'retrying', retryAt - (now - nowMs)
  end
  return facts
end

local start, hasSought = unpack(redis.call('HMGET', state, 'start', 'seek'))

local function factsOf(streamId, id)
  local owner, attempts, idleMs = pendingOf(streamId)
  local facts = owner and factsOfPending(streamId, owner, attempts, idleMs) or {}
  if isCancelled(streamId, id) then
    facts.state = 'cancelled'
  elseif isBefore(readTo, streamId) then
    facts.state, facts.attempts = 'waiting', 0
  elseif not owner then
    local isOwn = hasSought or isBefore(start or '0-0', streamId)
    local hasDied = redis.call('HEXISTS', deadIndex, id) + redis.call('HEXISTS', deadIndex, messageIdOf(streamId)) > 0
    if not isOwn or hasDied or redis.call('ZSCORE', marks, markOf('gone', streamId)) then return end
    facts.state = 'done'
  end
  return facts
end

-- Gives the size of what it has read beside the entry.
local function visit(streamId, fields)
  local values = valuesOf(fields)
  local id = messageIdOf(streamId, values.id)
  local facts = matches(id, values) and factsOf(streamId, id)
  add(streamId, fields, facts)
  return facts and #(facts.progress or '') + #(facts.error or '')
end

-- The next pending entries that may be in the state. Few run or wait for a retry, and a long backlog
-- can lie between them, so those are taken from their consumers and from `due`.
local function nextPending()
  local MAX_SORTED, ids, most = 1000, {}, MAX_PENDING
  local function addOwned(...)
    for _, row in ipairs(redis.call('XPENDING', stream, group, '(' .. after, '+', most, ...)) do ids[#ids + 1] = row[1] end
  end
  if query.state == 'running' then
    local owners = redis.call('XPENDING', stream, group)[4] or {}
    most = math.min(math.ceil(MAX_SORTED / #owners), most)
    for _, owner in ipairs(owners) do
      if owner[1] ~= WAITING then addOwned(owner[1]) end
    end
  elseif query.state == 'retrying' and redis.call('ZCARD', due) <= MAX_SORTED then
    for _, id in ipairs(redis.call('ZRANGE', due, 0, -1)) do
      if isBefore(after, id) then ids[#ids + 1] = id end
    end
  else
    addOwned()
    return ids
  end
  table.sort(ids, isBefore)
  return { unpack(ids, 1, math.min(#ids, most)) }
end

-- Gives false if no entry is pending after `after`.
local function visitPending()
  local pending, bytes = nextPending(), 0
  for _, id in ipairs(pending) do
    if bytes >= MAX_BYTES then break end
    after = id
    local isRuledOut = query.state == 'retrying' and not redis.call('ZSCORE', due, after)
    local fields = not isRuledOut and fieldsOf(after)
    if fields then bytes = bytes + bytesOf(fields) + (visit(after, fields) or 0) end
  end
  return pending[1] ~= nil and after
end

-- Gives its size.
local function visitDelayed(id, dueAt, place)
  local body = redis.call('HGET', bodies, id)
  if not body then return 0 end
  local extras, requestId, _, payload, key, headers = unpackBody(id, body)
  local priority, track = string.match(extras, '(.*)/(.*)')
  dueAt = dueAt or redis.call('ZSCORE', delayed, string.sub(body, 1, SERIAL_LENGTH) .. id) or ''
  local fields = {
    'id', id, 'payload', payload, 'key', key, 'headers', headers, 'requestId', requestId,
    'dueAt', dueAt, 'priority', priority or '', 'track', track or '',
  }
  if matches(id, valuesOf(fields)) then
    add(place or '', fields, { state = isCancelled('', id) and 'cancelled' or 'delayed', attempts = 0 })
  end
  return #body
end

-- A place among the delayed messages is a due time and a member. That one may have left since.
local function visitAllDelayed()
  local dueAt, member = string.match(after, '^(%d+) (.*)$')
  local rank = member and redis.call('ZRANK', delayed, member)
  local first = rank and rank + 1 or dueAt and redis.call('ZCOUNT', delayed, '-inf', '(' .. dueAt) or 0
  local page, bytes = redis.call('ZRANGE', delayed, first, first + MAX_PENDING - 1, 'WITHSCORES'), 0
  for i = 1, #page, 2 do
    if bytes >= MAX_BYTES then break end
    after = digits(page[i + 1]) .. ' ' .. page[i]
    bytes = bytes + visitDelayed(string.sub(page[i], SERIAL_LENGTH + 1), page[i + 1], after)
  end
  return page[1] ~= nil and after
end

local function visitPage()
  if source == 'delayed' then
    if not query.id then return visitAllDelayed() end
    visitDelayed(query.id)
    return false
  end
  -- A tracked message has a mark with the millisecond of its entry.
  local time = query.id
    and (redis.call('ZSCORE', marks, markOf('replayed', query.id)) or redis.call('ZSCORE', marks, 'tracked ' .. query.id) or query.time)
  if time then
    return scan(after == '0-0' and digits(time - 1) .. '-18446744073709551615' or after, digits(time), MAX_SCANNED, visit)
  end
  if query.isTracked then return false end
  if source == 'stream' then return scan(after, query.state == 'done' and readTo or '+', MAX_SCANNED, visit) end
  return visitPending() or (source == 'open' and scan(isBefore(after, readTo) and readTo or after, '+', MAX_SCANNED, visit))
end

return { 'OK', visitPage(), found }

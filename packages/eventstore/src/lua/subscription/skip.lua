-- Moves the checkpoint past the entry at `offset`, records that, and deposes the owner, who then claims
-- again from there. The entry must be the next one. A live owner can be ahead of the checkpoint, so it
-- must also have recorded a failure or a call on that entry alone. `archived` is its pointer, if the
-- log may lack it.
-- Returns 'OK' or { 'REFUSED', the checkpoint's offset }. Safe to send twice.
local SKIPS_KEPT = 20

local function skip(checkpoint, log, offset, archived, channel, partition)
  local state, field, wanted = stateOf(checkpoint), 'skipped:' .. offset, tonumber(offset)
  local record = wanted <= state.offset and redis.call('HGET', checkpoint, field)
  if not record then
    local entry = redis.call('XRANGE', log, offset, offset)[1]
    local pointer = entry and entry[2][2] or archived
    if pointer == '' or wanted ~= state.offset + 1 then return { 'REFUSED', state.offset } end
    local json = state.failedOffset == wanted and string.match(state.failure, '^%d+ %d+ %d+ (.*)$')
    local details = cjson.decode(json or select(2, handlingOf(state)) or '{}')
    -- A failure to read the log names no aggregate, and may lie at a later entry.
    if not details.aggregateId or (details.count or 1) > 1 then
      if state.leasedMs > 0 then return { 'REFUSED', state.offset } end
      local version, aggregate = string.match(pointer, '^(%d+) %S+ (.*)$')
      details = { aggregateId = aggregate, version = tonumber(version) }
    end
    details.stack, details.cause, details.count = nil, nil, nil
    -- A removal comes first, so a server at maxmemory allows the rest.
    redis.call('HDEL', checkpoint, 'failure', 'handling')
    redis.call('HSET', checkpoint, 'offset', offset)
    if state.sink == 'kept' then redis.call('HSET', checkpoint, 'sink', 'skipped ' .. digits(state.offset)) end
    record = digits(nowMs) .. ' ' .. cjson.encode(details)
    if depose(checkpoint, state) then redis.pcall('PUBLISH', channel, partition) end
  end
  -- A repeat writes it again, so that a WAIT covers the first.
  redis.call('HDEL', checkpoint, field)
  redis.call('HSET', checkpoint, field, record)
  local skips = skipsOf(checkpoint)
  for n = 1, #skips - SKIPS_KEPT do redis.call('HDEL', checkpoint, 'skipped:' .. digits(skips[n])) end
  return 'OK'
end

return eachCall({ 'hash', 'stream' }, skip)

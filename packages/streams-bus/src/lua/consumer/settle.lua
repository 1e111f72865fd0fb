-- The first part of a consumer's step: applies what became of its entries. `step` is the Step of
-- store/consumer.ts. Each further settlement is kind, id, attempts, detail, text, reply and status, and
-- has the keys of those last two at the end of KEYS.
-- Safe to send twice: attempts are set, not added, and only an entry's owner can settle it.
local consumer, step = ARGV[3], cjson.decode(ARGV[4])
problem = findGroupProblem({ 'NOT_JOINED', group })
if problem then return problem end

local lastSequence, notice = unpack(redis.call('HMGET', state, 'turn:' .. consumer, 'notice:' .. consumer))
-- A call that timed out can still arrive, after the consumer has fetched the same entries again.
if step.sequence < (tonumber(lastSequence) or 0) then return { 'LATE' } end
local isRepeat = step.sequence == tonumber(lastSequence)
local hasLease = redis.call('ZSCORE', leases, consumer)
if step.count > 0 and not hasLease then return { 'NOT_JOINED', group } end

writeEvenIfFull()
if hasLease then redis.call('HSET', state, 'turn:' .. consumer, digits(step.sequence), 'clock', digits(now)) end
if now > nowMs then store('skew', now - nowMs) end
if notice and notice == step.heard then
  redis.call('HDEL', state, 'notice:' .. consumer)
  notice = false
end
perKey = step.perKey

local refused, done = {}, 0

local function acknowledge(ids)
  if not ids[1] then return end
  done = done + redis.call('XACK', stream, group, unpack(ids))
  if redis.call('EXISTS', notes) == 0 then return end
  for _, note in ipairs(redis.call('HMGET', notes, unpack(ids))) do
    if note and cjson.decode(note).isCancelled then done = done - 1 end
  end
  redis.call('HDEL', notes, unpack(ids))
end

local function acknowledgeKeyed(ids)
  if not ids[1] then return end
  local values, own, owned, keys, n = redis.call('HMGET', held, unpack(ids)), consumer .. ' ', {}, {}, 0
  local sub, keyAt = string.sub, #own + 1
  for i = 1, #ids do
    if values[i] and sub(values[i], 1, keyAt - 1) == own then
      n = n + 1
      owned[n], keys[n] = ids[i], sub(values[i], keyAt)
    elseif step.takesRuns and pendingOf(ids[i]) then
      -- It will run again, so the rest of its key must follow it again. The next sync hands them back.
      break
    end
  end
  loadLanes(keys)
  for i = 1, #keys do
    local lane = not swapLane(keys[i], ONE_RUNNING, false) and laneOf(keys[i])
    if lane and lane.running > 0 then lane.running = lane.running - 1 end
  end
  callWithAll('HDEL', held, owned)
  acknowledge(owned)
end

-- Gives false if the entry is no longer this consumer's, or was cancelled. Then whether it is done now.
local function apply(kind, id, attempts, detail, text)
  local owner = pendingOf(id)
  if not owner then
    release(id)
    return kind ~= 'begin'
  end
  -- The first copy of this step has requeued it, and may have given it to this consumer again.
  if isRepeat and (kind == 'back' or kind == 'retry' or kind == 'pause-key') then return true end
  if owner ~= consumer then return false end
  local note = noteOf(id) or {}
  if kind == 'progress' then
    note.progress = text
    saveNote(id, note)
  elseif note.isCancelled then
    finish(id)
    return false
  elseif kind == 'ack' then
    finish(id)
    done = done + 1
    return true, true
  elseif kind == 'begin' then
    assign(id, consumer, attempts)
    note.alone = detail == 'alone' and tonumber(attempts) or nil
    saveNote(id, note)
  elseif kind == 'back' then
    requeue(id, note, tonumber(detail))
  elseif kind == 'dead' then
    local fields = fieldsOf(id)
    if not fields then return false, skipDeleted(id) end
    deadLetter(id, fields, attempts, detail, text)
  else
    local _, key = requeue(id, { attempts = tonumber(attempts), error = text, progress = note.progress }, tonumber(detail))
    if key and kind == 'pause-key' then laneOf(key).pausedUntil = math.max(laneOf(key).pausedUntil, now + detail) end
  end
  return true
end

-- With no key and no limit, the work is done whoever has the entry by now.
acknowledge(step.acks)
acknowledgeKeyed(step.keyedAcks)
do
  local at = GROUP_KEYS
  for i = 5, #ARGV, 7 do
    local reply, status, wasApplied, isDone = ARGV[i + 5], ARGV[i + 6], apply(unpack(ARGV, i, i + 4))
    if not wasApplied then refused[#refused + 1] = ARGV[i + 1] end
    if reply ~= '' then
      at = at + 1
      if wasApplied then storeReply(KEYS[at], reply) end
    end
    if status ~= '' then
      at = at + 1
      -- An entry that had already ended, as by a cancel, keeps that status.
      if isDone then redis.call('SET', KEYS[at], status, 'PX', digits(step.statusMs)) end
    end
  end
end
announceReplies()
addTo('done', done)

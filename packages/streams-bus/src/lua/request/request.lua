-- Adds requests. Each has the five arguments of publish.lua, and then who waits, for how long, and how
-- long a request id is remembered. Its keys are its reply, and the two records of any request id.
-- Returns for each nothing if it was added, and otherwise a status. REPEAT has the first message's id.
-- Safe to send twice: the reply's key shows that the message was added.
local group, MAX_WAITERS_BYTES = ARGV[2], 512
local refusal = not hasGroup(group) and { 'GROUP_NOT_FOUND', group }

local function repeatRequest(at, stored, waiter, waitMs)
  local id, status, textAt = partsOf(stored)
  if status == 'waiting' and #stored - textAt < MAX_WAITERS_BYTES then
    redis.call('SET', KEYS[at], stored .. ' ' .. waiter, 'KEEPTTL')
  end
  redis.call('PEXPIRE', KEYS[at], digits(math.max(redis.call('PTTL', KEYS[at]), waitMs)))
  return { 'REPEAT', id }
end

local function request(at, requestId, id, payload, key, headers, waiter, waitMs, dedupeMs)
  local stored, firstId = textIn(at), requestId ~= '' and recall(at + 1)
  if stored == at then return { 'CORRUPT_DATA', KEYS[at] } end
  if type(firstId) == 'number' then return { 'CORRUPT_DATA', KEYS[firstId] } end

  local storedId, status = partsOf(stored or '')
  if storedId and (storedId == (firstId or id) or (not firstId and status == 'waiting')) then
    return repeatRequest(at, stored, waiter, waitMs)
  end
  if firstId then return { 'NOT_A_REQUEST', firstId } end
  if refusal then return refusal end

  addMessage(requestId, id, payload, key, headers, 'replyGroup', group)
  if requestId ~= '' then
    remember(at + 1, id, dedupeMs)
    waitMs = digits(math.max(waitMs, dedupeMs + 1))
  end
  redis.call('SET', KEYS[at], id .. ' waiting ' .. waiter, 'PX', waitMs)
  return false
end

if not refusal and nextDue and tonumber(nextDue) <= nowMs then
  problem = promoteBeforeAdding(nowMs)
  if problem then return problem end
end

local results, at = {}, 6
for i = 3, #ARGV, 8 do
  results[#results + 1] = request(at, unpack(ARGV, i, i + 7))
  at = at + (ARGV[i] == '' and 1 or 3)
end
return { 'OK', results }

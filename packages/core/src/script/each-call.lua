-- Runs a batch of calls that share this script, and returns a reply for each.
--
-- KEYS and ARGV hold the calls end to end. `types` gives the Redis type of each key of a call, and
-- `handle` gets a call's keys and then its arguments. A call that finds foreign data fails alone.
-- Any other error (a full or read-only server) fails the batch, before its first write.

-- Ends the current call with CORRUPT_DATA.
local function corrupt(key)
  error('CORRUPT ' .. key, 0)
end

local function corruptKey(message, types, call)
  local key = string.match(message, '^CORRUPT (.*)$')
  if key or not string.find(message, 'WRONGTYPE', 1, true) then return key end
  for i, expected in ipairs(types) do
    local found = redis.call('TYPE', call[i]).ok
    if found ~= 'none' and found ~= expected then return call[i] end
  end
end

-- Gives the reply of one call, or nil and the error that ends the batch.
local function runCall(types, handle, call)
  local ok, reply = pcall(handle, unpack(call))
  if ok then return reply end
  local message = type(reply) == 'table' and reply.err or tostring(reply)
  local key = corruptKey(message, types, call)
  if key then return { 'CORRUPT_DATA', key } end
  return nil, { err = message }
end

local function eachCall(types, handle)
  local keyCount = #types
  local callCount = #KEYS / keyCount
  local argCount = #ARGV / callCount
  local call, replies = {}, answered or {}
  for n = #replies, callCount - 1 do
    for i = 1, keyCount do call[i] = KEYS[n * keyCount + i] end
    for i = 1, argCount do call[keyCount + i] = ARGV[n * argCount + i] end
    local reply, failure = runCall(types, handle, call)
    if failure then return failure end
    -- A nil would end the list early.
    replies[n + 1] = reply or false
  end
  return replies
end

-- Wraps a `handle` whose replies can be large. Once they pass 1 MiB the remaining calls are not
-- run, and the client sends them again.
local function withinReplyLimit(handle)
  local bytes = 0
  return function(...)
    if bytes >= 1048576 then return 'DEFERRED' end
    local reply = handle(...)
    for _, field in ipairs(type(reply) == 'table' and reply or { reply }) do
      if type(field) == 'string' then bytes = bytes + #field end
    end
    return reply
  end
end

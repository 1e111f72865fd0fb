-- Runs the user's function `script`. The text before this defines it. The last argument is ours, and
-- says whether the last key is too.
-- Returns { 'ok', reply, replacements }, or { 'failed', message, position } for the script's own error. As an error
-- reply, that could pass for one of the server's, such as BUSY, and the script would be sent again.
local marker = table.remove(ARGV) == '1' and table.remove(KEYS)

-- Redis gives these only to a script that has written nothing, so the client may try again.
local REFUSALS = { 'READONLY You', 'OOM command', 'MISCONF ', 'NOREPLICAS ' }

local function refusalIn(message)
  for _, refusal in ipairs(REFUSALS) do
    if string.find(message, refusal, 1, true) then return refusal end
  end
end

-- The script's own error can have the same words, if only by quoting an argument. So Redis is asked
-- again, with a write that does nothing: one that it does not refuse is a syntax error.
local function isRefused(message)
  if not refusalIn(message) then return false end
  return refusalIn(redis.pcall('SET', KEYS[1], '', 'NX', 'XX').err) ~= nil
end

local position = ''

-- Scripts have no debug library, but `error` puts the position of any level before its message.
local function notePosition(failure)
  for level = 3, 6 do
    if position == '' then position = select(2, pcall(error, '', level)) end
  end
  return failure
end

local ok, reply = xpcall(script, notePosition)
local failure = type(reply) == 'table' and reply.err
if failure or not ok then
  local message = tostring(failure or reply)
  if not ok and isRefused(message) then return { err = message } end
  return { 'failed', message, position }
end

-- WAIT covers only the writes of its own connection. A repeat that found its work done has made none,
-- and would be confirmed while the replicas still lack the first attempt's.
if marker then
  redis.call('SET', marker, '')
  redis.call('DEL', marker)
end
-- The script may have chosen RESP3, in which `false` is no longer a null.
redis.setresp(2)
ok, reply = pcall(exact, reply)
return ok and { 'ok', reply, replacements } or { 'failed', reply, '' }

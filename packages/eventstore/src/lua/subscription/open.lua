-- Creates the checkpoint at `from` if there is none, unless `from` is empty.
-- Returns { 'OK', how many entries follow it }. Safe to send twice.
local function open(checkpoint, log, from)
  local offset, head = stateOf(checkpoint).offset, redis.call('XLEN', log)
  if from ~= '' and redis.call('EXISTS', checkpoint) == 0 then
    offset = from == 'now' and head or 0
    redis.call('HSET', checkpoint, 'offset', digits(offset))
  end
  return { 'OK', head - offset }
end

return eachCall({ 'hash', 'stream' }, open)

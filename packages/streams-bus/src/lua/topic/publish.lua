-- Stores the topic's format and adds messages, five arguments each. With `hasAllKeys` each has its extras
-- as a sixth. Those with a request id have two records each, at the end of KEYS. Returns for each of
-- those the id of the message that was first, or the index of a record that is of another type, and
-- then whether any message is delayed.
-- With no key but the partition's two, the count is followed only by an id, payload, key and headers each,
-- and empty arguments at the end are left out.
-- Safe to send twice: a message is then skipped by its request id, or added again with the same id.
local dedupeMs, hasAllKeys = ARGV[2], KEYS[3] and ARGV[3] == '1'

problem = hasAllKeys and findWrongDelayedType()
if problem then return problem end

if nextDue and #ARGV > 1 then
  local time = redis.call('TIME')
  local now = time[1] * 1000 + math.floor(time[2] / 1000)
  if tonumber(nextDue) <= now then
    if not hasAllKeys then return { 'DELAYED_FIRST' } end
    problem = promoteBeforeAdding(now)
    if problem then return problem end
  end
end

storeFormat()
if not KEYS[3] then
  for i = 2, #ARGV, 4 do addMessage('', ARGV[i], ARGV[i + 1], ARGV[i + 2] or '', ARGV[i + 3] or '') end
  return { 'OK', {}, nextDue and 1 or false }
end
local args, firstIds, at = ARGV, {}, hasAllKeys and 6 or 3
for i = 4, #args, hasAllKeys and 6 or 5 do
  local extras = hasAllKeys and args[i + 5] or ''
  if args[i] == '' then
    addWithExtras(extras, '', args[i + 1], args[i + 2], args[i + 3], args[i + 4])
  else
    local firstId = recall(at)
    if not firstId then
      addWithExtras(extras, unpack(args, i, i + 4))
      remember(at, args[i + 1], dedupeMs)
    end
    firstIds[#firstIds + 1] = firstId or args[i + 1]
    at = at + 2
  end
end
return { 'OK', firstIds, nextDue and 1 or false }

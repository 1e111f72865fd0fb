-- append.lua for small events at the expected version, with no request id or expected id, on an
-- aggregate that has no archived events. partition.lua has the keys, the arguments and the formats.
-- A call's reply is `<recordedAt> <offset>`, and a lone call's is not put into a list.
local call, format, args, log = redis.pcall, string.format, ARGV, KEYS[2]
local layout, head = call('GET', KEYS[1]), nil
if layout == args[1] then
  head = 0
elseif type(layout) == 'string' then
  local partitions, archivedTo = string.match(layout, '^format 2(, partitions %d+), archived to (%d+)%-%x*$')
  head = partitions and 'format 1' .. partitions == args[1] and math.max(archivedTo - 1, 0)
end
local length = head and call('XLEN', log)
local time = type(length) == 'number' and redis.pcall('TIME')
if time and time[1] then
  head = head + length
  local micros = time[2] + 0
  local now = time[1] * 1000 + (micros - micros % 1000) / 1000
  local recordedAt, at, reply = format('%d', now), 5, nil
  for key = 6, #KEYS, 3 do
    local events, aggregate, first, last = KEYS[key], args[at + 1], at + 6, at + args[at]
    local isUsual = args[at + 4] == '' and args[at + 5] == '' and first <= last
    for n = first, last do isUsual = isUsual and #args[n] <= 1024 end
    local version = isUsual and call('LLEN', events)
    if version ~= tonumber(args[at + 3]) then break end
    if version == 0 and (call('SISMEMBER', KEYS[4], aggregate) ~= 0 or call('ZSCORE', KEYS[3], aggregate)) then break end
    local offset
    for n = first, last do
      local mark = format('%08x', (tonumber(string.sub(args[n], 1, 8), 16) + now) % 4294967296)
      local id, pointer = format('%d', head + 1), format('%d ', version + n - first + 1) .. mark .. ' ' .. aggregate
      -- Only a call's first can fail: on a server at maxmemory, or when someone has trimmed the log.
      if call('XADD', log, id, 'event', pointer).err then break end
      head, offset, args[n] = head + 1, id, recordedAt .. ' ' .. mark .. string.sub(args[n], 9)
    end
    if not offset then break end
    redis.call('RPUSH', events, unpack(args, first, last))
    if version == 0 then redis.call('ZADD', KEYS[3], '0', aggregate) end
    reply, at = recordedAt .. ' ' .. offset, last + 1
    if KEYS[9] then
      answered = answered or {}
      answered[#answered + 1] = reply
    end
  end
  if reply then call('PUBLISH', args[3], args[4]) end
  if not args[at] then return answered or reply end
end

-- Returns some of the pending entries after a stream id, at least one if there is any. Each is
-- { stream id, its fields but for the payload and headers, owner, attempts, when it is due }.
local after = ARGV[3]
local MAX_ENTRIES, MAX_BYTES = 200, 1048576
if not hasGroup() then return 'NOT_FOUND' end

local rows, bytes = {}, 0
for i, row in ipairs(redis.call('XPENDING', stream, group, '(' .. after, '+', MAX_ENTRIES)) do
  if bytes >= MAX_BYTES then break end
  local id, owner, attempts = row[1], row[2], row[4]
  local fields, kept = fieldsOf(id) or {}, {}
  for n = 1, #fields, 2 do
    if fields[n] ~= 'payload' and fields[n] ~= 'headers' then
      table.insert(kept, fields[n])
      table.insert(kept, fields[n + 1])
    end
  end
  rows[i] = { id, kept, owner ~= WAITING and owner, attempts, redis.call('ZSCORE', due, id) }
  bytes = bytes + bytesOf(fields)
end
return { 'OK', rows }

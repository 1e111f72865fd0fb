-- publish.lua for small messages with no request id or extras, which need no other key. It also needs a
-- partition in today's format, with no delayed message and no consumer to wake. Returns 1.
local meta = not KEYS[3] and redis.pcall('HMGET', KEYS[2], 'format', 'partitions', 'nextDue', 'idle')
if meta and meta[1] == '2' and meta[2] == ARGV[1] and not meta[3] and not meta[4] then
  local args, last = ARGV, #ARGV
  for at = 2, last, 4 do
    if #args[at + 1] + #(args[at + 3] or '') > 65536 then last = 0 end
  end
  for at = 2, last, 4 do
    -- Only the first can fail, on a server at maxmemory or a key of another type.
    local add = at == 2 and redis.pcall or redis.call
    local id, payload, key, headers, added = args[at], args[at + 1], args[at + 2] or '', args[at + 3] or '', nil
    if key == '' and headers == '' then
      added = add('XADD', KEYS[1], '*', 'id', id, 'payload', payload)
    elseif headers == '' then
      added = add('XADD', KEYS[1], '*', 'id', id, 'payload', payload, 'key', key)
    elseif key == '' then
      added = add('XADD', KEYS[1], '*', 'id', id, 'payload', payload, 'headers', headers)
    else
      added = add('XADD', KEYS[1], '*', 'id', id, 'payload', payload, 'key', key, 'headers', headers)
    end
    if added.err then break end
    if at + 3 >= last then return 1 end
  end
end

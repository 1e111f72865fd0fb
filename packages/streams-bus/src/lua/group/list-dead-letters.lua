-- Returns the dead letters after one stream id and up to another: at least one, and no more once
-- they fill a page. Each is { stream id, letter id, attempts, error, the fields of its entry }.
-- It has one key, so it also works while the slot is moving.
local dead, after, last = KEYS[1], ARGV[1], ARGV[2]
local MAX_LETTERS, MAX_BYTES = 100, 1048576
local OWN_FIELDS = 4

local letters, bytes = {}, 0
while #letters < MAX_LETTERS and bytes < MAX_BYTES and after ~= last do
  local letter = redis.call('XRANGE', dead, '(' .. after, last, 'COUNT', 1)[1]
  if not letter then break end
  local id, fields = unpack(letter)
  local own = byName({ unpack(fields, 1, 2 * OWN_FIELDS) })
  letters[#letters + 1] = { id, own.letter, own.attempts, own.error, { unpack(fields, 2 * OWN_FIELDS + 1) } }
  after, bytes = id, bytes + bytesOf(fields)
end
return { 'OK', letters }

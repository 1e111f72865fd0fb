-- Returns the dead letters after one stream id and up to another: at least one, and no more once
-- they fill a page. It has one key, so it also works while the slot is moving.
local dead, after, last = KEYS[1], ARGV[1], ARGV[2]
local MAX_LETTERS, MAX_BYTES = 100, 1048576

local letters, bytes = {}, 0
while #letters < MAX_LETTERS and bytes < MAX_BYTES and after ~= last do
  local letter = redis.call('XRANGE', dead, '(' .. after, last, 'COUNT', 1)[1]
  if not letter then break end
  letters[#letters + 1] = letter
  after, bytes = letter[1], bytes + bytesOf(letter[2])
end
return { 'OK', letters }

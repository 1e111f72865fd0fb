-- An id's counts are one string: the byte 1, which is the format, and then a part for each window
-- length, the last used first. Numbers are little-endian doubles, and `size` is one byte.
--
--   part    windowMs, used, size, and then `size` buckets, oldest first. `used` is their sum.
--   bucket  expiresUs, cost: the calls of one 32nd of the window. It expires one window after the
--           last of them, so a call may be counted for a little too long, and never too briefly.
local FORMAT = '\1'
local HEADER, HEADER_BYTES = '<ddB', 17
local BUCKET, BUCKET_BYTES = '<dd', 16
local BUCKETS_PER_WINDOW = 32
local MAX_PARTS = 16

local decode, encode, sub = struct.unpack, struct.pack, string.sub

-- The id's counts, or nil if the key holds something else.
local function read(key)
  local counts = redis.pcall('GET', key)
  if not counts then return FORMAT end
  if type(counts) == 'table' then
    if string.find(counts.err, 'WRONGTYPE', 1, true) then return nil end
    error(counts)
  end
  if string.byte(counts) ~= 1 then return nil end
  local at, stop = 2, #counts + 1
  while at + HEADER_BYTES < stop do
    local size = string.byte(counts, at + HEADER_BYTES - 1)
    if size == 0 then return nil end
    at = at + HEADER_BYTES + size * BUCKET_BYTES
  end
  return at == stop and counts or nil
end

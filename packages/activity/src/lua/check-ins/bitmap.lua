-- A user's days are one string. Its first byte is the format, 1. The next two are `base`, big-endian,
-- and the rest has a bit for each day from day 8 * base on, lowest bit first. Day 0 is 1970-01-01.
local HEADER, HEADER_BYTES = '>BI2', 3

-- Gives `base` and the bits, or no base if the user has none.
local function readBitmap(key)
  local stored = redis.call('GET', key)
  if not stored then return nil, '' end
  if #stored <= HEADER_BYTES or string.byte(stored) ~= 1 then corrupt(key) end
  local _, base = struct.unpack(HEADER, stored)
  return base, string.sub(stored, HEADER_BYTES + 1)
end

local function hasDay(base, bits, day)
  local index = base and math.floor(day / 8) - base + 1 or 0
  return index > 0 and bit.band(string.byte(bits, index) or 0, 2 ^ (day % 8)) ~= 0
end

local function streakUpTo(base, bits, last)
  local day = last
  while hasDay(base, bits, day) do
    local isWholeByte = day % 8 == 7 and string.byte(bits, (day + 1) / 8 - base) == 255
    day = day - (isWholeByte and 8 or 1)
  end
  return last - day
end

-- With a `start`, the caller has guessed which day it is.
local function isOtherDay(start, stop)
  return start ~= '' and (nowMs < tonumber(start) or nowMs >= tonumber(stop))
end

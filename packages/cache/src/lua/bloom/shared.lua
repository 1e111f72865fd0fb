-- A filter is one string: a header of 64 bytes, "1|<bits>|<hashes>|<builder>|", and then the bits.
-- So it is lost whole or not at all, and every process uses the shape that it was built with.
local HEADER_BYTES = 64

-- Gives nothing if there is no filter.
local function readHeader(filter)
  local header = redis.call('GETRANGE', filter, 0, HEADER_BYTES - 1)
  if header == '' then return nil end
  local bits, hashes, builder = string.match(header, '^1|(%d+)|(%d+)|([^|]+)|')
  if not bits then corrupt(filter) end
  return { bits = tonumber(bits), hashes = tonumber(hashes), builder = builder }
end

local function isBuiltBy(filter, builder)
  local header = readHeader(filter)
  return header ~= nil and header.builder == builder
end

-- WAIT confirms only what this connection wrote, and setting a bit that is set counts as no write.
local function confirmEarlierWrites(filter)
  redis.call('SETRANGE', filter, 0, '1')
end

-- Enhanced double hashing. bitmap.ts computes the same offsets.
local function offsetsOf(key, header)
  local digest = redis.sha1hex(key)
  local at = tonumber(string.sub(digest, 1, 12), 16) % header.bits
  local step = tonumber(string.sub(digest, 13, 24), 16) % header.bits
  local offsets = {}
  for i = 1, header.hashes do
    offsets[i] = HEADER_BYTES * 8 + at
    at = (at + step) % header.bits
    step = (step + i) % header.bits
  end
  return offsets
end

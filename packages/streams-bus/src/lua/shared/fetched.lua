-- The entries that a script gives to a consumer, within the bytes that the consumer has room for.
local fetched, fetchedBytes, nextBytes = {}, 0, false
-- The ids of pending entries that someone has deleted from the stream.
local deleted = {}

local function skipDeleted(id)
  finish(id)
  deleted[#deleted + 1] = id
end

-- Gives whether there is room for an entry. If not, `nextBytes` tells the consumer its size.
local function reserve(bytes, maxBytes)
  if fetchedBytes + bytes > maxBytes then
    nextBytes = math.max(nextBytes or 0, bytes)
    return false
  end
  fetchedBytes = fetchedBytes + bytes
  return true
end

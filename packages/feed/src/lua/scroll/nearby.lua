-- Returns { 'ok', the `count` places of a GEO set that come after a position, nearest first, as a
-- slice }. Places are ordered by distance in tenths of a millimetre, and then by member. Only reads.
--
-- GEOSEARCH would read the whole circle for every page. A GEO score is a geohash, so each quarter of
-- the map is a range of scores, and so is each quarter of that. This search enters only the cells
-- that can have a place between the position and the farthest place that the page has so far.
local set, count, afterMember = KEYS[1], tonumber(ARGV[1]), ARGV[3]
local after, limit = tonumber(ARGV[2]) or -1, tonumber(ARGV[6])
local longitude, latitude = math.rad(ARGV[4]), math.rad(ARGV[5])

local abs, cos, floor, sin, sqrt = math.abs, math.cos, math.floor, math.sin, math.sqrt
-- Redis's own: the Earth's radius, the extent of its map, and the levels of a geohash.
local RADIUS, WIDTH, HEIGHT, LEVELS = 63727975608.56, 2 * math.pi, 2 * math.rad(85.05112878), 26
-- A cell with more places is split.
local LEAF_PLACES = 32
-- A metre, for rounding, which is worst on the far side of the Earth.
local SLACK = 10000

local function distanceTo(x, y)
  local chord = sin((y - latitude) / 2) ^ 2 + cos(latitude) * cos(y) * sin((x - longitude) / 2) ^ 2
  return 2 * RADIUS * math.asin(sqrt(math.min(chord, 1)))
end

-- The centre of one quarter of the cell whose centre is x, y. `cells` such quarters span the map.
local function quarterOf(x, y, quarter, cells)
  return x + (quarter >= 2 and WIDTH or -WIDTH) / cells / 2,
    y + (quarter % 2 == 1 and HEIGHT or -HEIGHT) / cells / 2
end

local function distanceToPlace(x, y)
  return floor(distanceTo(math.min(x, WIDTH / 2), math.min(y, HEIGHT / 2)) + 0.5)
end

local function isBefore(distance, member, otherDistance, otherMember)
  return distance < otherDistance or (distance == otherDistance and sortsBefore(member, otherMember))
end

local distances, members = {}, {}

local function offer(distance, member)
  if distance > limit or not isBefore(after, afterMember, distance, member) then return end
  local low, high = 1, #members + 1
  while low < high do
    local middle = floor((low + high) / 2)
    if isBefore(distances[middle], members[middle], distance, member) then low = middle + 1 else high = middle end
  end
  table.insert(distances, low, distance)
  table.insert(members, low, member)
  distances[count + 1], members[count + 1] = nil, nil
  limit = distances[count] or limit
end

local function readLeaf(first, last, level, x, y)
  local places = redis.call('ZRANGE', set, first, last, 'BYSCORE', 'WITHSCORES')
  for n = 1, #places, 2 do
    local offset, size, cells, placeX, placeY = places[n + 1] - first, 4 ^ (LEVELS - level), 2 ^ level, x, y
    while size > 1 do
      size, cells = size / 4, cells * 2
      placeX, placeY = quarterOf(placeX, placeY, floor(offset / size), cells)
      offset = offset % size
    end
    offer(distanceToPlace(placeX, placeY), places[n])
  end
end

-- Any number of places can be on one spot. The set has them in the order of their members.
local function readSpot(score, size, x, y)
  local distance = distanceToPlace(x, y)
  local first = redis.call('ZCOUNT', set, '-inf', string.format('(%.0f', score))
  local last = first + size - 1
  if distance == after then first = select(2, ranksAround(set, string.format('%.0f', score), afterMember)) end
  if first > last then return end
  for _, member in ipairs(redis.call('ZRANGE', set, first, math.min(last, first + count - 1))) do
    offer(distance, member)
  end
end

local function isNearer(a, b)
  return a.distance < b.distance
end

local function search(first, level, x, y)
  -- From 2 ^ 53 on there are only even scores, and an odd one would round into the next cell.
  local last = first + math.max(4 ^ (LEVELS - level) - (first < 2 ^ 53 and 1 or 2), 0)
  local size = redis.call('ZCOUNT', set, first, last)
  if size == 0 then return end
  if level == LEVELS then return readSpot(first, size, x, y) end
  if size <= LEAF_PLACES then return readLeaf(first, last, level, x, y) end

  local cells, quarters = 2 ^ (level + 1), {}
  for quarter = 0, 3 do
    local qx, qy = quarterOf(x, y, quarter, cells)
    local offset = quarter * 4 ^ (LEVELS - level - 1)
    if first + offset - first == offset then
      quarters[#quarters + 1] = { first = first + offset, x = qx, y = qy, distance = distanceTo(qx, qy) }
    end
  end
  table.sort(quarters, isNearer)
  local halfWidth, halfHeight = WIDTH / cells / 2, HEIGHT / cells / 2
  for _, cell in ipairs(quarters) do
    -- No point of a cell is farther from its centre. It is widest on the side of the equator.
    local reach = RADIUS * sqrt(halfHeight ^ 2 + (halfWidth * cos(abs(cell.y) - halfHeight)) ^ 2) + SLACK
    local isOverPole = cell.y + halfHeight > math.pi / 2
    if isOverPole or (cell.distance - reach <= limit and cell.distance + reach >= after) then
      search(cell.first, level + 1, cell.x, cell.y)
    end
  end
end

search(0, 0, 0, 0)
-- GEOADD puts a place on the map's eastern or northern edge into the first cell of a map beyond it.
if redis.call('ZCOUNT', set, 2 ^ 52, '+inf') > 0 then
  search(2 ^ 52, 0, 0, HEIGHT)
  search(2 ^ 53, 0, WIDTH, 0)
  search(2 ^ 53 + 2 ^ 52, 0, WIDTH, HEIGHT)
end
local items = {}
for n, member in ipairs(members) do
  items[2 * n - 1], items[2 * n] = member, string.format('%.0f', distances[n])
end
return { 'ok', items[1] and cjson.encode(items) or '[]' }

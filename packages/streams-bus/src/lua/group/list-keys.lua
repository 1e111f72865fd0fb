-- Returns the next cursor, and { key, waiting, running, retrying, limited until } for some of the keys
-- that have messages. Only reads.
if not hasGroup(group) then return 'NOT_FOUND' end
local cursor, fields = unpack(redis.call('HSCAN', lanes, ARGV[3], 'COUNT', 200))
local keys, found = {}, {}
for i = 1, #fields, 2 do keys[#keys + 1] = fields[i] end
loadLanes(keys)
for _, key in ipairs(keys) do
  local lane = readLane(key)
  local limitedUntil = math.max(lane.pausedUntil, lane.waiting > 0 and lane.inTurnsAs == NOT_IN_TURNS and lane.timerAt or 0)
  if hasKey(lane) and lane.waiting + lane.running + lane.retrying > 0 then
    found[#found + 1] = { key, lane.waiting, lane.running, lane.retrying, limitedUntil > now and limitedUntil - (now - nowMs) }
  end
end
return { 'OK', cursor, found }

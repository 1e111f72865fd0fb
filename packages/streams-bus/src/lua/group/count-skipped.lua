-- Counts a page of the entries after `after` that a seek to `position` would pass over: those that
-- wait, read or unread. Returns where to go on, or false, and the count. Only reads.
local MAX_ENTRIES, after, position = 2000, ARGV[3], ARGV[4]
if not hasGroup(group) then return 'NOT_FOUND' end

local waiting = redis.call('XPENDING', stream, group, '(' .. after, position, MAX_ENTRIES, WAITING)
if #waiting == MAX_ENTRIES then return { 'OK', waiting[#waiting][1], #waiting } end

local readTo, count = stored.readTo or lastDeliveredId(), #waiting
local goOnAfter = scan(isBefore(after, readTo) and readTo or after, position, MAX_ENTRIES, function(id, fields)
  local values = valuesOf(fields)
  if (values.onlyGroup or group) == group and not isCancelled(id, values.id) then count = count + 1 end
end)
return { 'OK', goOnAfter, count }

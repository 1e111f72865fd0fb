-- Returns { 'ERASED' }, { 'DUPLICATE', first version, last version, the head's offset, its mark } if
-- `request` has appended, { 'ARCHIVED', ... } for an aggregate with archived events, or else
-- { 'VERSION', version }. It writes only so that a WAIT can confirm a duplicate.
local function inspect(events, requests, recent, _, _, _, _, aggregate, request)
  local version, base = versionOf(events, recent, aggregate)
  if not version then return { 'ERASED' } end
  local span = request ~= '' and redis.call('HGET', requests, request)
  if not span then return base and askArchive(version, base) or { 'VERSION', version } end
  writeAgain()
  local first, last = string.match(span, '^(%d+) (%d+)$')
  if not first then corrupt(requests) end
  return { 'DUPLICATE', first, last, headOf(log) }
end

return eachAggregate(inspect)

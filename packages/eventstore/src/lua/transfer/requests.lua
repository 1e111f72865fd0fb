-- Scans the request hashes in KEYS one after another, the first from the HSCAN cursor in ARGV, until it
-- has about half a MiB. Returns { 'OK', the fields and values of each hash that it reached as JSON, the
-- cursor in the last of those }. Only reads.
local cursor, hashes, bytes = ARGV[1], {}, 0
for n, requests in ipairs(KEYS) do
  local page = redis.call('HSCAN', requests, cursor, 'COUNT', 500)
  -- A client takes much longer over many short strings than over one long one.
  cursor, hashes[n] = page[1], #page[2] > 0 and cjson.encode(page[2]) or '[]'
  bytes = bytes + #hashes[n]
  if cursor ~= '0' or bytes >= 524288 then break end
end
return { 'OK', hashes, cursor }

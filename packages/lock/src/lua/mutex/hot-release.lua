-- release.lua with no `keepMs`, for a holder that no waiter has marked. A lone call sends the HDEL bare.
for at = 1, #KEYS, 2 do
  if redis.pcall('HDEL', KEYS[at], ARGV[at]) ~= 1 then break end
  if at + 1 == #KEYS then return 1 end
  answered = answered or {}
  answered[#answered + 1] = 1
end

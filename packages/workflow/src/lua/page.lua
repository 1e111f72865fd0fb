-- Returns { 'page', up to `count` members of `state` that sort before `before`, last first }.
-- In `ended` a member's time is that of its expiry, and those that are past it are left out.
local state, before, count, hasExpiry = ARGV[1], ARGV[2], ARGV[3], ARGV[4] == '1'
local first = string.format('[%s:%014d', state, hasExpiry and nowMs or 0)
return { 'page', redis.call('ZREVRANGEBYLEX', KEYS[1], '(' .. before, first, 'LIMIT', 0, count) }

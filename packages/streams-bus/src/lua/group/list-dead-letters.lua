-- Returns a page of dead letters. It has one key, so it also works while the slot is moving.
local dead, after, last = KEYS[1], ARGV[1], ARGV[2]

local rows = {}
for i, letter in ipairs(pageOfLetters(dead, after, last)) do rows[i] = rowOf(letter) end
return { 'OK', rows }

-- Replays a page of the oldest dead letters, up to the stream id `last`. Returns how many.
-- Safe to send twice: the second call takes the next page.
local ids, names = {}, {}
for i, letter in ipairs(pageOfLetters(dead, '0-0', ARGV[3])) do
  replay(letter)
  markGone(letter)
  ids[i], names[i] = letter[1], rowOf(letter)[2]
end
if ids[1] then
  removeLetters(ids, names)
else
  confirmEarlierWrites()
end
return { 'OK', #ids }

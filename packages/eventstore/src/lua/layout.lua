-- Format 2 adds the last archived entry to the layout. Gives the layout as format 1 has it, and in
-- format 2 also that entry's offset.
local function parseLayout(stored)
  local count, offset = string.match(stored, '^format 2, partitions (%d+), archived to (%d+)%-%x*$')
  if not count then return stored end
  return 'format 1, partitions ' .. count, tonumber(offset)
end

local function layoutArchivedTo(layout, offset, mark)
  return 'format 2' .. string.sub(layout, 9) .. ', archived to ' .. offset .. '-' .. mark
end

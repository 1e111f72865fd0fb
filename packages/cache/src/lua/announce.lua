-- Publishes on the primary that local tiers listen to. The channel is passed as a key, so that a
-- sender with an old slot map is redirected. Safe to send twice.
local function announce(dropChannel, invalidation)
  notify(dropChannel, invalidation)
  return 'ok'
end

return eachCall({ 'none' }, announce)

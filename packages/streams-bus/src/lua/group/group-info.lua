-- Returns the live consumers, the number of dead letters, and where the dead letters end.
return { 'OK', liveConsumers(), redis.call('XLEN', dead), lastIdOf(dead) }

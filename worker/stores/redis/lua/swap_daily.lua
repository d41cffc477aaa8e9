-- Replaces a day's deal unless it has changed or has results. An empty string means no deal.
local day, old, new = unpack(ARGV)
if not day_has_deal(day, old) then return 'changed' end
if redis.call('EXISTS', times(day, 0), times(day, 1)) > 0 then return 'played' end
if new == '' then
  redis.call('HDEL', dailies, day)
else
  redis.call('HSET', dailies, day, new)
end
return 'swapped'

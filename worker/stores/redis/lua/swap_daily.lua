-- Replaces a day's deal, and returns 'changed' or a value of Swapped. An empty string means no deal.
local day, old, new, change = unpack(ARGV)
local changes_made = prefix .. 'changes_made'
if not day_has_deal(day, old) then return 'changed' end
if tonumber(redis.call('HGET', changes_made, day) or 0) > tonumber(change) then return 'superseded' end
if new ~= old and redis.call('EXISTS', times(day, 0), times(day, 1)) > 0 then return 'played' end
if new == '' then
  redis.call('HDEL', dailies, day)
else
  redis.call('HSET', dailies, day, new)
end
redis.call('HSET', changes_made, day, change)
return 'done'

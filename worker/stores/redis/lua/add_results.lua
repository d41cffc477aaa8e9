-- ARGV holds the deal that was won, or an empty string to skip that check. Then come day, player,
-- milliseconds and assisted (0 or 1) for each result.
if ARGV[1] ~= '' and not day_has_deal(ARGV[2], ARGV[1]) then return 'changed' end

local function add(day, player, elapsed_ms, assisted)
  for group = 0, 1 do
    local earlier = redis.call('ZSCORE', times(day, group), player)
    if earlier then return {tonumber(earlier), group} end
  end
  redis.call('ZADD', times(day, assisted), elapsed_ms, player)
  return false
end

local earlier = {}
for at = 2, #ARGV, 4 do
  table.insert(earlier, add(unpack(ARGV, at, at + 3)))
end
return earlier

-- ARGV holds day, player, milliseconds and assisted (0 or 1) for each result.
--
-- times:DAY:ASSISTED  players by their milliseconds
local function times(day, assisted) return prefix .. 'times:' .. day .. ':' .. assisted end

local function add(day, player, elapsed_ms, assisted)
  for group = 0, 1 do
    local earlier = redis.call('ZSCORE', times(day, group), player)
    if earlier then return {tonumber(earlier), group} end
  end
  redis.call('ZADD', times(day, assisted), elapsed_ms, player)
  return false
end

local earlier = {}
for at = 1, #ARGV, 4 do
  table.insert(earlier, add(unpack(ARGV, at, at + 3)))
end
return earlier

-- ARGV holds the deal that was won, or an empty string to skip that check. Then come day, player,
-- milliseconds, assisted (0 or 1) and moves (empty if unknown) for each result.
if ARGV[1] ~= '' and not day_has_deal(ARGV[2], ARGV[1]) then return 'changed' end

local function add(day, player, elapsed_ms, assisted, moves)
  local moves_of = prefix .. 'moves:' .. day
  for group = 0, 1 do
    local earlier = redis.call('ZSCORE', times(day, group), player)
    if earlier then
      return {tonumber(earlier), group, tonumber(redis.call('HGET', moves_of, player) or '') or false}
    end
  end
  redis.call('ZADD', times(day, assisted), elapsed_ms, player)
  if moves ~= '' then
    redis.call('HSET', moves_of, player, moves)
    redis.call('HINCRBY', move_counts(day, assisted), moves, 1)
  end
  return false
end

local earlier = {}
for at = 2, #ARGV, 5 do
  table.insert(earlier, add(unpack(ARGV, at, at + 4)))
end
return earlier

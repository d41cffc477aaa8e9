-- ARGV holds pairs of a day and a player. Returns how many come before the first with no result.
for at = 1, #ARGV, 2 do
  local day, player = ARGV[at], ARGV[at + 1]
  if not (redis.call('ZSCORE', times(day, 0), player) or redis.call('ZSCORE', times(day, 1), player)) then
    return (at - 1) / 2
  end
end
return #ARGV / 2

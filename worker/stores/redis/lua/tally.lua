-- ARGV is the key of a day's times, then any number of times. Returns the fields of a Tally.
local times = ARGV[1]
local function time_at(rank)
  return tonumber(redis.call('ZRANGE', times, rank, rank, 'WITHSCORES')[2])
end

local faster = {}
for at = 2, #ARGV do
  table.insert(faster, redis.call('ZCOUNT', times, '-inf', '(' .. ARGV[at]))
end
local players = redis.call('ZCARD', times)
if players == 0 then return {0, false, {}, faster} end
local middle = {time_at(math.floor((players - 1) / 2)), time_at(math.floor(players / 2))}
return {players, time_at(0), middle, faster}

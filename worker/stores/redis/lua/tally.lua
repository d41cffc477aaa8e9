-- ARGV is a day, assisted (0 or 1), and then any number of times. Returns the fields of a Tally.
local key = times(ARGV[1], ARGV[2])
local function time_at(rank)
  return tonumber(redis.call('ZRANGE', key, rank, rank, 'WITHSCORES')[2])
end

local faster = {}
for at = 3, #ARGV do
  table.insert(faster, redis.call('ZCOUNT', key, '-inf', '(' .. ARGV[at]))
end
local players = redis.call('ZCARD', key)
if players == 0 then return {0, false, {}, faster, {}} end
local middle = {time_at(math.floor((players - 1) / 2)), time_at(math.floor(players / 2))}
return {players, time_at(0), middle, faster, redis.call('HGETALL', move_counts(ARGV[1], ARGV[2]))}

-- The methods of ResultStore. ARGV is a method's name, then its arguments. `assisted` is 0 or 1.
--
-- moves:DAY                 a hash of each player's moves
-- move_counts:DAY:ASSISTED  a hash of how many players took each number of moves
local function moves_of(day) return prefix .. 'moves:' .. day end
local function move_counts(day, assisted) return prefix .. 'move_counts:' .. day .. ':' .. assisted end

local method = {}

-- Returns the milliseconds, assisted and the moves, or false.
function method.get(day, player)
  for assisted = 0, 1 do
    local elapsed_ms = redis.call('ZSCORE', times(day, assisted), player)
    if elapsed_ms then
      local moves = redis.call('HGET', moves_of(day), player)
      return {tonumber(elapsed_ms), assisted, moves and tonumber(moves)}
    end
  end
  return false
end

local function add_one(day, player, elapsed_ms, assisted, moves)
  local earlier = method.get(day, player)
  if earlier then return earlier end
  redis.call('ZADD', times(day, assisted), elapsed_ms, player)
  if moves ~= '' then
    redis.call('HSET', moves_of(day), player, moves)
    redis.call('HINCRBY', move_counts(day, assisted), moves, 1)
  end
  return false
end

-- `deal` is the one that was won, or empty to skip that check. Then come the arguments of add_one
-- for each result, with empty moves if they are unknown.
function method.add(deal, ...)
  local fields, earlier = {...}, {}
  if deal ~= '' and not day_has_deal(fields[1], deal) then return 'changed' end
  for at = 1, #fields, 5 do
    table.insert(earlier, add_one(unpack(fields, at, at + 4)))
  end
  return earlier
end

-- Takes pairs of a day and a player.
function method.count_in_a_row(...)
  local fields = {...}
  for at = 1, #fields, 2 do
    if not method.get(fields[at], fields[at + 1]) then return (at - 1) / 2 end
  end
  return #fields / 2
end

-- Takes any number of times after `assisted`, and returns the fields of a Tally.
function method.tally(day, assisted, ...)
  local key, faster = times(day, assisted), {}
  local function time_at(rank)
    return tonumber(redis.call('ZRANGE', key, rank, rank, 'WITHSCORES')[2])
  end
  for _, time in ipairs({...}) do
    table.insert(faster, redis.call('ZCOUNT', key, '-inf', '(' .. time))
  end
  local players = redis.call('ZCARD', key)
  if players == 0 then return {0, false, {}, faster, {}} end
  local middle = {time_at(math.floor((players - 1) / 2)), time_at(math.floor(players / 2))}
  return {players, time_at(0), middle, faster, redis.call('HGETALL', move_counts(day, assisted))}
end

function method.remove(day, player)
  local _, assisted, moves = unpack(method.get(day, player) or {})
  if not assisted then return end
  redis.call('ZREM', times(day, assisted), player)
  redis.call('HDEL', moves_of(day), player)
  if moves and redis.call('HINCRBY', move_counts(day, assisted), moves, -1) == 0 then
    redis.call('HDEL', move_counts(day, assisted), moves)
  end
end

function method.delete(day)
  local players = redis.call('ZCARD', times(day, 0)) + redis.call('ZCARD', times(day, 1))
  redis.call('UNLINK', times(day, 0), times(day, 1), moves_of(day),
    move_counts(day, 0), move_counts(day, 1))
  return players
end

return method[ARGV[1]](unpack(ARGV, 2))

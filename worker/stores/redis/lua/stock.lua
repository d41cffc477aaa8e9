-- The methods of StockStore. ARGV is a method's name, then its arguments.
--
-- shelves_by_use  a sorted set of the shelves' names, by the time of their last order
-- orders          a hash: the draws that each shelf is owed
-- stock:SHELF     a set of deals
local shelves, orders = prefix .. 'shelves_by_use', prefix .. 'orders'
local function stock(shelf) return prefix .. 'stock:' .. shelf end

local method = {}

function method.order(shelf, draws, max_draws, max_shelves)
  local owed = redis.call('HGET', orders, shelf) or 0
  redis.call('HDEL', orders, shelf) -- Delete first, so that this works at maxmemory.
  redis.call('HSET', orders, shelf, math.min(owed + draws, tonumber(max_draws)))
  redis.call('ZADD', shelves, now(), shelf)
  for _, unused in ipairs(redis.call('ZRANGE', shelves, 0, -max_shelves - 1)) do
    redis.call('ZREM', shelves, unused)
    redis.call('HDEL', orders, unused)
    redis.call('DEL', stock(unused))
  end
end

function method.add(shelf, deal)
  if not redis.call('ZSCORE', shelves, shelf) then return end
  if deal then redis.call('SADD', stock(shelf), deal) end
  if not deal or redis.call('HINCRBY', orders, shelf, -1) <= 0 then
    redis.call('HDEL', orders, shelf)
  end
end

function method.take(shelf, reserve)
  local stays = redis.call('SCARD', stock(shelf)) == tonumber(reserve)
  return redis.call(stays and 'SRANDMEMBER' or 'SPOP', stock(shelf))
end

function method.sizes()
  local sizes = {}
  for _, shelf in ipairs(redis.call('ZRANGE', shelves, 0, -1)) do
    table.insert(sizes, {shelf, redis.call('SCARD', stock(shelf))})
  end
  return sizes
end

return method[ARGV[1]](unpack(ARGV, 2))

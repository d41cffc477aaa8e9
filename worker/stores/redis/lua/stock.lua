-- The methods of StockStore. ARGV is a method's name, then its arguments.
--
-- shelves      a set of the shelves' names
-- stock:SHELF  a set of deals
local shelves = prefix .. 'shelves'
local function stock(shelf) return prefix .. 'stock:' .. shelf end

local method = {}

function method.add(shelf, deal)
  redis.call('SADD', shelves, shelf)
  if deal then redis.call('SADD', stock(shelf), deal) end
end

function method.take(shelf, reserve)
  local stays = redis.call('SCARD', stock(shelf)) == tonumber(reserve)
  return redis.call(stays and 'SRANDMEMBER' or 'SPOP', stock(shelf))
end

function method.sizes()
  local sizes = {}
  for _, shelf in ipairs(redis.call('SMEMBERS', shelves)) do
    table.insert(sizes, {shelf, redis.call('SCARD', stock(shelf))})
  end
  return sizes
end

return method[ARGV[1]](unpack(ARGV, 2))

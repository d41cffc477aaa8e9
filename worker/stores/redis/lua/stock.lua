-- ARGV is the name of a step, then its arguments.
--
-- shelves      a set of the shelves' names
-- stock:SHELF  a set of deals
local shelves = prefix .. 'shelves'
local function stock(shelf) return prefix .. 'stock:' .. shelf end

local step = {}

function step.add(shelf, deal)
  redis.call('SADD', shelves, shelf)
  if deal then redis.call('SADD', stock(shelf), deal) end
end

function step.take(shelf, reserve)
  local stays = redis.call('SCARD', stock(shelf)) == tonumber(reserve)
  return redis.call(stays and 'SRANDMEMBER' or 'SPOP', stock(shelf))
end

function step.sizes()
  local sizes = {}
  for _, shelf in ipairs(redis.call('SMEMBERS', shelves)) do
    table.insert(sizes, {shelf, redis.call('SCARD', stock(shelf))})
  end
  return sizes
end

return step[ARGV[1]](unpack(ARGV, 2))

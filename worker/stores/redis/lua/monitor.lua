-- The methods of MonitorStore. ARGV is a method's name, then its arguments.
--
-- workers:GROUP  sorted set: names by the expiry of their last heartbeat
-- counters       hash: amounts by name
-- counted:ID     marks a batch as counted, because a command that timed out may still have run
-- quota:BUCKET   the time at which the bucket is full again
local function workers(group) return prefix .. 'workers:' .. group end

local method = {}

function method.heartbeat(name, group, valid_seconds)
  redis.call('ZREMRANGEBYSCORE', workers(group), '-inf', now())
  redis.call('ZADD', workers(group), now() + valid_seconds, name)
end

function method.workers(group)
  return redis.call('ZRANGEBYSCORE', workers(group), string.format('(%.6f', now()), '+inf')
end

function method.count(batch_id, amounts)
  if not redis.call('SET', prefix .. 'counted:' .. batch_id, '', 'NX', 'EX', 300) then return end
  for name, amount in pairs(cjson.decode(amounts)) do
    redis.call('HINCRBYFLOAT', prefix .. 'counters', name, amount)
  end
end

function method.charge(charges)
  local totals, time = {}, now()
  for _, charge in ipairs(cjson.decode(charges)) do
    local key = prefix .. 'quota:' .. charge[1]
    local seconds = math.max((redis.call('GET', key) or 0) - time, 0) + charge[2]
    redis.call('SET', key, string.format('%.6f', time + seconds), 'EX', math.floor(seconds) + 1)
    table.insert(totals, tostring(seconds))
  end
  return totals
end

return method[ARGV[1]](unpack(ARGV, 2))

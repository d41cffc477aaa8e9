-- ARGV is the name of a step, then its arguments.
--
-- workers:ROLL  names by the end of their last heartbeat
-- counters      a hash of amounts
-- counted:ID    marks a batch: a command that timed out may still have run
-- spent:PAYER   points, until the end of the payer's window
local function workers(roll) return prefix .. 'workers:' .. roll end

local step = {}

function step.beat(name, roll, valid)
  redis.call('ZREMRANGEBYSCORE', workers(roll), '-inf', now())
  redis.call('ZADD', workers(roll), now() + valid, name)
end

function step.workers(roll)
  return redis.call('ZRANGEBYSCORE', workers(roll), string.format('(%.6f', now()), '+inf')
end

function step.count(batch_id, amounts)
  if not redis.call('SET', prefix .. 'counted:' .. batch_id, '', 'NX', 'EX', 300) then return end
  for name, amount in pairs(cjson.decode(amounts)) do
    redis.call('HINCRBYFLOAT', prefix .. 'counters', name, amount)
  end
end

function step.spend(points, window_ms)
  local totals = {}
  for _, spending in ipairs(cjson.decode(points)) do
    local key = prefix .. 'spent:' .. spending[1]
    redis.call('SET', key, 0, 'NX', 'PX', window_ms)
    table.insert(totals, {redis.call('INCRBY', key, spending[2]), redis.call('PTTL', key)})
  end
  return totals
end

return step[ARGV[1]](unpack(ARGV, 2))

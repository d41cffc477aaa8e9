-- ARGV is the name of a step, then its arguments.
--
-- workers:LANE  names by the end of their last heartbeat
-- counters      a hash of amounts
-- counted:ID    marks a batch: a command that timed out may still have run
local function workers(lane) return prefix .. 'workers:' .. lane end

local step = {}

function step.beat(name, lane, valid)
  redis.call('ZREMRANGEBYSCORE', workers(lane), '-inf', now())
  redis.call('ZADD', workers(lane), now() + valid, name)
end

function step.workers(lane)
  return redis.call('ZRANGEBYSCORE', workers(lane), string.format('(%.6f', now()), '+inf')
end

function step.count(batch_id, amounts)
  if not redis.call('SET', prefix .. 'counted:' .. batch_id, '', 'NX', 'EX', 300) then return end
  for name, amount in pairs(cjson.decode(amounts)) do
    redis.call('HINCRBYFLOAT', prefix .. 'counters', name, amount)
  end
end

return step[ARGV[1]](unpack(ARGV, 2))

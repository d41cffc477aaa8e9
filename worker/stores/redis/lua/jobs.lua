-- The life of a job. ARGV is the name of a step, then its arguments.
--
-- job:ID       a hash: order, state, attempts, outcome, lane, created_at
-- queued:LANE  ids by created_at
-- running      ids by the end of their lease
--
-- A full Redis lets a script go on once it has written. So each step of an accepted job
-- removes something first, and a full Redis costs no job its lease or its outcome.
local running = prefix .. 'running'
local function job(id) return prefix .. 'job:' .. id end
local function queued(lane) return prefix .. 'queued:' .. lane end

local function held(id, attempts)
  local found = redis.call('HMGET', job(id), 'state', 'attempts')
  return found[1] == 'running' and found[2] == attempts
end

local function close(id, state, outcome, kept_ms)
  redis.call('ZREM', running, id)
  redis.call('HSET', job(id), 'state', state, 'outcome', outcome)
  redis.call('PEXPIRE', job(id), kept_ms)
  redis.call('PUBLISH', prefix .. 'ended', id)
end

local function requeue(id)
  redis.call('ZREM', running, id)
  local found = redis.call('HMGET', job(id), 'lane', 'created_at')
  redis.call('HSET', job(id), 'state', 'queued')
  redis.call('ZADD', queued(found[1]), found[2], id)
end

local step = {}

function step.add(id, lane, order, max_depth)
  if redis.call('EXISTS', job(id)) == 1 then return 'taken' end
  if redis.call('ZCARD', queued(lane)) >= tonumber(max_depth) then return 'full' end
  local created_at = string.format('%.6f', now())
  redis.call('HSET', job(id),
    'order', order, 'state', 'queued', 'attempts', 0, 'lane', lane, 'created_at', created_at)
  redis.call('ZADD', queued(lane), created_at, id)
  return 'added'
end

function step.get(id)
  local found = redis.call('HMGET', job(id), 'order', 'state', 'attempts', 'outcome')
  return found[1] and found
end

function step.claim(lane, lease)
  local id = redis.call('ZPOPMIN', queued(lane))[1]
  if not id or redis.call('EXISTS', job(id)) == 0 then return false end
  redis.call('HSET', job(id), 'state', 'running')
  redis.call('HINCRBY', job(id), 'attempts', 1)
  redis.call('ZADD', running, now() + lease, id)
  return step.get(id)
end

function step.renew(id, attempts, lease)
  if not held(id, attempts) then return false end
  redis.call('ZREM', running, id)
  redis.call('ZADD', running, now() + lease, id)
  return true
end

function step.finish(id, attempts, state, outcome, kept_ms)
  if not held(id, attempts) then return false end
  close(id, state, outcome, kept_ms)
  return true
end

function step.release(id, attempts)
  if not held(id, attempts) then return end
  requeue(id)
  redis.call('HINCRBY', job(id), 'attempts', -1)
end

function step.cancel(id, kept_ms)
  local found = redis.call('HMGET', job(id), 'state', 'lane')
  if found[1] == 'queued' or found[1] == 'running' then
    redis.call('ZREM', queued(found[2]), id)
    close(id, 'cancelled', '', kept_ms)
  end
  return step.get(id)
end

function step.forget(id)
  if redis.call('HEXISTS', job(id), 'outcome') == 1 then redis.call('DEL', job(id)) end
end

function step.reap(max_attempts, error, kept_ms)
  local overdue = redis.call('ZRANGEBYSCORE', running, '-inf', now())
  for _, id in ipairs(overdue) do
    local attempts = tonumber(redis.call('HGET', job(id), 'attempts'))
    if not attempts then
      redis.call('ZREM', running, id) -- Evicted, or deleted by hand.
    elseif attempts >= tonumber(max_attempts) then
      close(id, 'failed', error, kept_ms)
    else
      requeue(id)
    end
  end
  return #overdue
end

function step.backlog(lane)
  local oldest = redis.call('ZRANGE', queued(lane), 0, 0, 'WITHSCORES')[2]
  return {redis.call('ZCARD', queued(lane)), tostring(oldest and now() - oldest or 0)}
end

return step[ARGV[1]](unpack(ARGV, 2))

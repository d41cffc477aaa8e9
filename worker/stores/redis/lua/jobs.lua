-- The life of a job. ARGV is the name of a step, then its arguments.
--
-- job:ID           a hash: order, state, attempts, outcome, lane, created_at, due_at, question
-- queued:LANE      ids by due_at
-- running          ids by the end of their lease
-- twins:QUESTION   the ids in hand that ask it, by due_at
-- leader:QUESTION  the one of those that is queued or running for them all
--
-- A full Redis lets a script go on once it has written. So each step of an accepted job
-- removes something first, and a full Redis costs no job its lease or its outcome.
local running = prefix .. 'running'
local function job(id) return prefix .. 'job:' .. id end
local function queued(lane) return prefix .. 'queued:' .. lane end
local function twins(question) return prefix .. 'twins:' .. question end
local function leader(question) return prefix .. 'leader:' .. question end
local function field(id, name) return redis.call('HGET', job(id), name) end
local function exactly(seconds) return string.format('%.6f', seconds) end

local function leader_of(id)
  local question = field(id, 'question')
  return question and redis.call('GET', leader(question)) or id
end

local function held(id, attempts)
  local found = redis.call('HMGET', job(id), 'state', 'attempts')
  return found[1] == 'running' and found[2] == attempts
end

local function close(id, state, outcome, kept_ms)
  redis.call('HSET', job(id), 'state', state, 'outcome', outcome)
  redis.call('HDEL', job(id), 'question')
  redis.call('PEXPIRE', job(id), kept_ms)
  redis.pcall('PUBLISH', prefix .. 'ended', id) -- Without leave to, waiters look by themselves.
end

local function close_all(id, state, outcome, kept_ms)
  redis.call('ZREM', running, id)
  redis.call('ZREM', queued(field(id, 'lane')), id)
  local question, ids = field(id, 'question'), {id}
  if question then
    ids = redis.call('ZRANGE', twins(question), 0, -1)
    redis.call('DEL', twins(question), leader(question))
  end
  for _, twin in ipairs(ids) do close(twin, state, outcome, kept_ms) end
end

-- Puts a leader where the most pressing of its twins belongs, unless it is running.
local function place(id)
  local state, lane, question, due_at, created_at = unpack(
    redis.call('HMGET', job(id), 'state', 'lane', 'question', 'due_at', 'created_at'))
  if state ~= 'queued' then return end
  if question then due_at = redis.call('ZRANGE', twins(question), 0, 0, 'WITHSCORES')[2] end
  redis.call('ZADD', queued(lane), due_at or created_at, id)
end

local function requeue(id, lane)
  redis.call('ZREM', running, id)
  redis.call('HSET', job(id), 'state', 'queued', 'lane', lane or field(id, 'lane'))
  place(id)
end

local step = {}

function step.watch(id, delay)
  local state, created_at, question = unpack(
    redis.call('HMGET', job(id), 'state', 'created_at', 'question'))
  if state ~= 'queued' and state ~= 'running' then return end
  local due_at = exactly(created_at + delay)
  redis.call('HSET', job(id), 'due_at', due_at)
  if question then redis.call('ZADD', twins(question), due_at, id) end
  place(leader_of(id))
end

function step.add(id, lane, order, question, delay, max_depth, displaced, kept_ms)
  if redis.call('EXISTS', job(id)) == 1 then return 'ID_TAKEN' end
  local first = question ~= '' and redis.call('GET', leader(question))
  if first and redis.call('EXISTS', job(first)) == 0 then first = false end
  if redis.call('ZCARD', first and twins(question) or queued(lane)) >= tonumber(max_depth) then
    local last, due_at = unpack(redis.call('ZRANGE', queued(lane), -1, -1, 'WITHSCORES'))
    if first or displaced == '' or due_at - now() < 60 then return false end
    close_all(last, 'failed', displaced, kept_ms)
  end
  redis.call('HSET', job(id),
    'order', order, 'state', 'queued', 'attempts', 0, 'lane', lane, 'created_at', exactly(now()))
  if question ~= '' then
    redis.call('HSET', job(id), 'question', question)
    if not first then redis.call('SET', leader(question), id) end
  end
  step.watch(id, delay)
  return first and 'JOINED' or 'QUEUED'
end

function step.get(id)
  local found = redis.call('HMGET', job(id), 'order', 'state', 'attempts', 'outcome', 'lane')
  if found[2] == 'queued' then found[5] = field(leader_of(id), 'lane') or found[5] end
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
  close_all(id, state, outcome, kept_ms)
  return true
end

function step.release(id, attempts, lane)
  if not held(id, attempts) then return end
  requeue(id, lane)
  redis.call('HINCRBY', job(id), 'attempts', -1)
end

function step.cancel(id, kept_ms)
  local state, question = unpack(redis.call('HMGET', job(id), 'state', 'question'))
  if state ~= 'queued' and state ~= 'running' then return step.get(id) end
  if not question or redis.call('ZCARD', twins(question)) == 1 then
    close_all(id, 'cancelled', '', kept_ms)
    return step.get(id)
  end
  local first = leader_of(id)
  local lane = field(first, 'lane')
  redis.call('ZREM', twins(question), id)
  close(id, 'cancelled', '', kept_ms)
  if first == id then
    redis.call('ZREM', running, id)
    redis.call('ZREM', queued(lane), id)
    first = redis.call('ZRANGE', twins(question), 0, 0)[1]
    redis.call('SET', leader(question), first)
    redis.call('HSET', job(first), 'lane', lane)
  end
  place(first)
  return step.get(id)
end

function step.forget(id)
  if redis.call('HEXISTS', job(id), 'outcome') == 1 then redis.call('DEL', job(id)) end
end

function step.reap(max_attempts, error, kept_ms)
  local overdue = redis.call('ZRANGEBYSCORE', running, '-inf', now())
  for _, id in ipairs(overdue) do
    local attempts = tonumber(field(id, 'attempts'))
    if not attempts then
      redis.call('ZREM', running, id) -- Evicted, or deleted by hand.
    elseif attempts >= tonumber(max_attempts) then
      close_all(id, 'failed', error, kept_ms)
    else
      requeue(id)
    end
  end
  return #overdue
end

function step.backlog(lane)
  local front = redis.call('ZRANGE', queued(lane), 0, 0)[1]
  local since = front and field(front, 'created_at')
  return {redis.call('ZCARD', queued(lane)), tostring(since and now() - since or 0)}
end

return step[ARGV[1]](unpack(ARGV, 2))

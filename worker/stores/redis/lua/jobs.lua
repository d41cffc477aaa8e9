-- The methods of JobStore. ARGV is a method's name, then its arguments.
--
-- job:ID              hash: spec, and then either task, or state, attempts and outcome
-- task:KEY            hash: spec, queue, state, attempts, created_at, due_at, watched_at, lease,
--                     slots, subjects
-- jobs_of:KEY         set: the ids of the task's jobs
-- queue:QUEUE         sorted set: task keys by due_at
-- leases              sorted set: task keys by the end of their lease
-- slots:WORKER:QUEUE  the same, for one worker and queue
-- deposits:SUBJECT    hash: points by task key
--
-- At maxmemory, Redis checks only a script's first write, and allows deletions. So every method
-- for an accepted task deletes something first, and still works when Redis is full.
local leases = prefix .. 'leases'
local function job(id) return prefix .. 'job:' .. id end
local function task(key) return prefix .. 'task:' .. key end
local function jobs_of(key) return prefix .. 'jobs_of:' .. key end
local function queued(queue) return prefix .. 'queue:' .. queue end
local function deposits(subject) return prefix .. 'deposits:' .. subject end
local function field(key, name) return redis.call('HGET', task(key), name) end
local function is_watched(key) return field(key, 'due_at') == field(key, 'created_at') end
local function precise(seconds) return string.format('%.6f', seconds) end

local function end_lease(key)
  redis.call('ZREM', leases, key)
  local slots = field(key, 'slots')
  if slots then redis.call('ZREM', slots, key) end
  redis.call('HDEL', task(key), 'lease', 'slots')
end

local function extend_lease(key, slots, seconds)
  redis.call('ZREM', leases, key) -- Delete first, so that this works at maxmemory.
  redis.call('ZADD', leases, now() + seconds, key)
  redis.call('ZADD', slots, now() + seconds, key)
  redis.call('EXPIRE', slots, math.ceil(seconds) + 1)
end

local function enqueue(key, queue)
  redis.call('HSET', task(key), 'state', 'queued', 'queue', queue)
  redis.call('ZADD', queued(queue), field(key, 'due_at'), key)
end

local function end_job(id, key, state, outcome, retention_ms)
  redis.call('SREM', jobs_of(key), id)
  redis.call('HDEL', job(id), 'task')
  redis.call('HSET', job(id), 'state', state, 'outcome', outcome, 'attempts', field(key, 'attempts'))
  redis.call('PEXPIRE', job(id), retention_ms)
  -- If the ACL forbids PUBLISH, waiting requests poll instead.
  redis.pcall('PUBLISH', prefix .. 'ended', id)
end

local function end_task(key, state, outcome, retention_ms)
  end_lease(key)
  redis.call('ZREM', queued(field(key, 'queue')), key)
  for _, id in ipairs(redis.call('SMEMBERS', jobs_of(key))) do
    end_job(id, key, state, outcome, retention_ms)
  end
  for subject in pairs(cjson.decode(field(key, 'subjects') or '{}')) do
    redis.call('HDEL', deposits(subject), key)
  end
  redis.call('DEL', task(key))
end

local function fail_task(key, code, retention_ms)
  end_task(key, 'failed', cjson.encode({code = code}), retention_ms)
end

local function points_held(subject)
  local held, total = redis.call('HGETALL', deposits(subject)), 0
  for at = 1, #held, 2 do -- A task is missing only if Redis evicted it.
    if redis.call('EXISTS', task(held[at])) == 1 then total = total + held[at + 1] end
  end
  return total
end

-- Applies an Admission of policy.py: returns the reason to refuse the task, or holds its deposit.
local function admit(key, admission, watched, retention_ms)
  for subject, credit in pairs(admission.credit) do
    if points_held(subject) >= credit then return 'rate_limited' end
  end
  if redis.call('ZCARD', queued(admission.queue)) >= admission.max_depth then
    local last = redis.call('ZRANGE', queued(admission.queue), -1, -1)[1]
    local in_grace = now() - (field(last, 'watched_at') or 0) < admission.grace_seconds
    if not watched or is_watched(last) or in_grace then return 'queue_full' end
    fail_task(last, 'job_displaced', retention_ms)
  end
  for subject in pairs(admission.credit) do
    redis.call('HSET', deposits(subject), key, admission.deposit)
    redis.call('HSET', task(key), 'subjects', cjson.encode(admission.credit))
  end
end

local method = {}

-- The delay is that of sort_delay in policy.py, which is 0 for a watched job.
function method.watch(id, delay)
  local key, watched = redis.call('HGET', job(id), 'task'), delay == '0'
  if not key or (not watched and redis.call('SCARD', jobs_of(key)) > 1) then return end
  local created_at, queue = unpack(redis.call('HMGET', task(key), 'created_at', 'queue'))
  local due_at = precise(created_at + delay)
  redis.call('HDEL', task(key), 'due_at') -- Delete first, so that this works at maxmemory.
  redis.call('HSET', task(key), 'due_at', due_at, 'watched_at', now())
  redis.call('ZADD', queued(queue), 'XX', due_at, key)
end

function method.add(id, key, spec, admission_json, delay, retention_ms)
  if redis.call('EXISTS', job(id)) == 1 then return 'ID_TAKEN' end
  local admission, duplicate = cjson.decode(admission_json), field(key, 'state')
  if duplicate then
    if redis.call('SCARD', jobs_of(key)) >= admission.max_depth then return 'queue_full' end
  else
    local refusal = admit(key, admission, delay == '0', retention_ms)
    if refusal then return refusal end
    local created_at = tonumber(precise(now()))
    redis.call('HSET', task(key), 'spec', spec, 'attempts', 0,
      'created_at', precise(created_at), 'due_at', precise(created_at + delay))
    enqueue(key, admission.queue)
  end
  redis.call('HSET', job(id), 'spec', spec, 'task', key)
  redis.call('SADD', jobs_of(key), id)
  if not duplicate then return 'NEW_TASK' end
  if delay == '0' then method.watch(id, delay) end
  return 'DUPLICATE'
end

function method.get(id, delete_if_ended)
  local spec, key, state, attempts, outcome = unpack(
    redis.call('HMGET', job(id), 'spec', 'task', 'state', 'attempts', 'outcome'))
  local queue = false
  if key then
    state, attempts, queue = unpack(redis.call('HMGET', task(key), 'state', 'attempts', 'queue'))
  elseif delete_if_ended == '1' then
    redis.call('DEL', job(id))
  end
  return spec and state and {spec, state, attempts, queue, outcome}
end

function method.cancel(id, retention_ms)
  local key = redis.call('HGET', job(id), 'task')
  if key and redis.call('SCARD', jobs_of(key)) > 1 then
    end_job(id, key, 'cancelled', '', retention_ms)
  elseif key then
    end_task(key, 'cancelled', '', retention_ms)
  end
  return method.get(id)
end

function method.claim(worker, queue, limit, lease, seconds)
  local slots = prefix .. 'slots:' .. worker .. ':' .. queue
  if redis.call('ZCOUNT', slots, now(), '+inf') >= tonumber(limit) then return false end
  local key = redis.call('ZPOPMIN', queued(queue))[1]
  local spec = key and field(key, 'spec')
  if not spec then return false end
  redis.call('HSET', task(key), 'state', 'running', 'lease', lease, 'slots', slots)
  extend_lease(key, slots, seconds)
  return {key, spec, redis.call('HINCRBY', task(key), 'attempts', 1)}
end

function method.renew(key, lease, seconds)
  if field(key, 'lease') ~= lease then return false end
  extend_lease(key, field(key, 'slots'), seconds)
  return true
end

function method.finish(key, lease, state, outcome, retention_ms)
  if field(key, 'lease') ~= lease then return false end
  local queue = field(key, 'queue')
  end_task(key, state, outcome, retention_ms)
  return redis.call('ZCARD', queued(queue))
end

-- Without an admission, the task goes back to its own queue.
function method.requeue(key, lease, admission_json, retention_ms)
  if field(key, 'lease') ~= lease then return false end
  end_lease(key)
  local admission = admission_json and cjson.decode(admission_json)
  local refusal = admission and admit(key, admission, is_watched(key), retention_ms)
  if refusal then
    fail_task(key, refusal, retention_ms)
    return false
  end
  redis.call('HINCRBY', task(key), 'attempts', -1)
  enqueue(key, admission and admission.queue or field(key, 'queue'))
  return true
end

function method.reap(max_attempts, retention_ms)
  local expired = redis.call('ZRANGEBYSCORE', leases, '-inf', now())
  for _, key in ipairs(expired) do
    end_lease(key)
    local attempts = tonumber(field(key, 'attempts')) -- It is nil if Redis evicted the task.
    if attempts and attempts < tonumber(max_attempts) then
      enqueue(key, field(key, 'queue'))
    elseif attempts then
      fail_task(key, 'worker_lost', retention_ms)
    end
  end
  return #expired
end

function method.backlog(queue)
  local front = redis.call('ZRANGE', queued(queue), 0, 0)[1]
  local since = front and field(front, 'created_at')
  return {redis.call('ZCARD', queued(queue)), tostring(since and now() - since or 0)}
end

return method[ARGV[1]](unpack(ARGV, 2))

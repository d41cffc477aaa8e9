-- The methods of JobStore. ARGV is a method's name, then its arguments.
--
-- job:ID              hash: spec, and then either caller and task, or state, attempts and outcome
-- task:KEY            hash: spec, queue, state, attempts, created_at, turn, cost, lease, slots
-- jobs_of:KEY         set: the ids of the task's jobs
-- queue:QUEUE         sorted set: task keys by turn
-- turns:QUEUE         sorted set: callers by their next turn
-- clocks              hash: each queue's clock
-- leases              sorted set: task keys by the end of their lease
-- slots:WORKER:QUEUE  the same, for one worker and queue
--
-- At maxmemory, Redis checks only a script's first write, and allows deletions. So every method
-- for an accepted task deletes something first, and still works when Redis is full.
local leases, clocks = prefix .. 'leases', prefix .. 'clocks'
local function job(id) return prefix .. 'job:' .. id end
local function task(key) return prefix .. 'task:' .. key end
local function jobs_of(key) return prefix .. 'jobs_of:' .. key end
local function queued(queue) return prefix .. 'queue:' .. queue end
local function turns(queue) return prefix .. 'turns:' .. queue end
local function field(key, name) return redis.call('HGET', task(key), name) end
local function clock(queue) return tonumber(redis.call('HGET', clocks, queue) or 0) end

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
  redis.call('ZADD', queued(queue), field(key, 'turn'), key)
end

local function end_job(id, key, state, outcome, retention_ms)
  redis.call('SREM', jobs_of(key), id)
  redis.call('HDEL', job(id), 'caller', 'task')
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
  redis.call('DEL', task(key))
end

local function fail_task(key, code, retention_ms)
  end_task(key, 'failed', cjson.encode({code = code}), retention_ms)
end

-- The next three functions apply an Admission of policy.py.
local function next_turn(queue, caller)
  return math.max(clock(queue), tonumber(redis.call('ZSCORE', turns(queue), caller) or 0))
end

-- Whether the queue has room for a task with this turn, if need be after dropping its last one.
local function make_room(admission, turn, retention_ms)
  if redis.call('ZCARD', queued(admission.queue)) < admission.max_depth then return true end
  local last, last_turn = unpack(redis.call('ZRANGE', queued(admission.queue), -1, -1, 'WITHSCORES'))
  if tonumber(last_turn) <= turn then return false end
  fail_task(last, 'queue_full', retention_ms)
  return true
end

local function take_turn(key, caller, spec, admission)
  local queue, turn = admission.queue, next_turn(admission.queue, caller)
  redis.call('HSET', task(key), 'spec', spec, 'turn', turn, 'cost', admission.cost)
  enqueue(key, queue)
  redis.call('ZADD', turns(queue), turn + admission.cost, caller)
  redis.call('ZREMRANGEBYRANK', turns(queue), 0, -admission.max_depth - 2)
  redis.call('HINCRBY', clocks, queue, 1)
end

local method = {}

function method.add(id, key, caller, spec, admission_json, retention_ms)
  if redis.call('EXISTS', job(id)) == 1 then return 'ID_TAKEN' end
  local admission = cjson.decode(admission_json)
  if redis.call('SCARD', jobs_of(key)) >= admission.max_depth then key = id end
  local state, queue, turn, cost = unpack(
    redis.call('HMGET', task(key), 'state', 'queue', 'turn', 'cost'))
  if not state then
    if not make_room(admission, next_turn(admission.queue, caller), retention_ms) then
      return 'queue_full'
    end
    redis.call('HSET', task(key), 'attempts', 0, 'created_at', now())
    take_turn(key, caller, spec, admission)
  elseif state == 'queued' and next_turn(queue, caller) < tonumber(turn) then
    admission.queue, admission.cost = queue, cost
    take_turn(key, caller, spec, admission)
  end
  redis.call('HSET', job(id), 'spec', spec, 'caller', caller, 'task', key)
  redis.call('SADD', jobs_of(key), id)
  return state and 'DUPLICATE' or 'NEW_TASK'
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

function method.cancel(id, state, outcome, retention_ms)
  local key = redis.call('HGET', job(id), 'task')
  if key and redis.call('SCARD', jobs_of(key)) > 1 then
    end_job(id, key, state, outcome, retention_ms)
  elseif key then
    end_task(key, state, outcome, retention_ms)
  end
  return method.get(id)
end

function method.claim(worker, queue, limit, lease, seconds)
  local slots = prefix .. 'slots:' .. worker .. ':' .. queue
  if redis.call('ZCOUNT', slots, now(), '+inf') >= tonumber(limit) then return false end
  local key, turn = unpack(redis.call('ZPOPMIN', queued(queue)))
  local spec = key and field(key, 'spec')
  if not spec then return false end
  redis.call('HSET', task(key), 'state', 'running', 'lease', lease, 'slots', slots)
  redis.call('HSET', clocks, queue, math.max(clock(queue), tonumber(turn)))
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

function method.release(key, lease)
  if field(key, 'lease') ~= lease then return end
  end_lease(key)
  redis.call('HINCRBY', task(key), 'attempts', -1)
  enqueue(key, field(key, 'queue'))
end

function method.move(key, lease, admission_json, retention_ms)
  if field(key, 'lease') ~= lease then return false end
  end_lease(key)
  local admission, first, earliest = cjson.decode(admission_json), nil, math.huge
  for _, id in ipairs(redis.call('SMEMBERS', jobs_of(key))) do
    local caller = redis.call('HGET', job(id), 'caller') -- It is false if Redis evicted the job.
    local turn = caller and next_turn(admission.queue, caller)
    if turn and turn < earliest then first, earliest = id, turn end
  end
  if not (first and make_room(admission, earliest, retention_ms)) then
    fail_task(key, 'queue_full', retention_ms)
    return false
  end
  redis.call('HINCRBY', task(key), 'attempts', -1)
  local caller, spec = unpack(redis.call('HMGET', job(first), 'caller', 'spec'))
  take_turn(key, caller, spec, admission)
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

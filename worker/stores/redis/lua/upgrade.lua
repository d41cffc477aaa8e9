-- Upgrades the data to the format in ARGV, unless it is that new already. Returns its format.
local stored = tonumber(redis.call('GET', prefix .. 'format')) or 0
if stored >= tonumber(ARGV[1]) then return stored end

-- Before format 3, a job held its own state, and one "leader" ran for all its duplicates.
-- Each leader becomes a task, whose key is the leader's id.
local function make_task(id)
  local spec, queue, state, attempts, created_at, question = unpack(redis.call('HMGET',
    prefix .. 'job:' .. id, 'order', 'lane', 'state', 'attempts', 'created_at', 'question'))
  if not (spec and state) then return end
  local ids = {id}
  if question then
    ids = redis.call('ZRANGE', prefix .. 'twins:' .. question, 0, -1)
    redis.call('DEL', prefix .. 'twins:' .. question, prefix .. 'leader:' .. question)
  end
  local delay = math.huge -- The task is as urgent as the most urgent of its jobs.
  for _, each in ipairs(ids) do
    local times = redis.call('HMGET', prefix .. 'job:' .. each, 'created_at', 'due_at')
    delay = math.min(delay, times[2] and times[2] - times[1] or 0)
    redis.call('SADD', prefix .. 'jobs_of:' .. id, each)
    redis.call('HSET', prefix .. 'job:' .. each, 'task', id)
    redis.call('HDEL', prefix .. 'job:' .. each, 'state')
  end
  redis.call('HSET', prefix .. 'task:' .. id, 'spec', spec, 'queue', queue, 'state', state,
    'attempts', attempts, 'created_at', created_at, 'due_at', string.format('%.6f', created_at + delay))
end

-- The sorted sets get new names, so that an old worker that is still running cannot take a task.
local function convert(old_name, new_name)
  local ids = redis.call('ZRANGE', prefix .. old_name, 0, -1)
  for _, id in ipairs(ids) do make_task(id) end
  if #ids > 0 then redis.call('RENAME', prefix .. old_name, prefix .. new_name) end
end

redis.call('DEL', prefix .. 'format') -- Delete first, so that this works at maxmemory.
convert('running', 'leases')
for _, queue in ipairs({'interactive', 'second_turn', 'last_turn', 'batch', 'chores'}) do
  convert('queued:' .. queue, 'queue:' .. queue)
end
redis.call('SET', prefix .. 'format', ARGV[1])
return tonumber(ARGV[1])

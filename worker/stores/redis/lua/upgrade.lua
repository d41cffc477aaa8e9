-- Upgrades the data to the format in ARGV, unless it is that new already. Returns its format.
local stored = tonumber(redis.call('GET', prefix .. 'format')) or 0
if stored >= tonumber(ARGV[1]) then return stored end

-- Before format 3, a job held its own state, and one "leader" ran for all its duplicates.
-- Each leader becomes a task, whose key is the leader's id.
local function make_task(id)
  local spec, queue, state, attempts, created_at, due_at, question = unpack(redis.call('HMGET',
    prefix .. 'job:' .. id, 'order', 'lane', 'state', 'attempts', 'created_at', 'due_at', 'question'))
  if not (spec and state) then return end
  redis.call('HSET', prefix .. 'task:' .. id, 'spec', spec, 'queue', queue, 'state', state,
    'attempts', attempts, 'created_at', created_at, 'due_at', due_at or created_at)
  local ids = {id}
  if question then
    ids = redis.call('ZRANGE', prefix .. 'twins:' .. question, 0, -1)
    redis.call('DEL', prefix .. 'twins:' .. question, prefix .. 'leader:' .. question)
  end
  for _, each in ipairs(ids) do
    redis.call('SADD', prefix .. 'jobs_of:' .. id, each)
    redis.call('HSET', prefix .. 'job:' .. each, 'task', id)
    redis.call('HDEL', prefix .. 'job:' .. each, 'state')
  end
end

for _, name in ipairs({'running', 'queued:interactive', 'queued:second_turn', 'queued:last_turn',
                       'queued:batch', 'queued:chores'}) do
  for _, id in ipairs(redis.call('ZRANGE', prefix .. name, 0, -1)) do make_task(id) end
end
redis.call('SET', prefix .. 'format', ARGV[1])
return tonumber(ARGV[1])

-- Upgrades the data to the format in ARGV, unless it is that new already. Returns its format.
local stored = tonumber(redis.call('GET', prefix .. 'format'))
if stored and stored >= tonumber(ARGV[1]) then return stored end

-- The first word of each key that held the queue in formats 1 to 3.
local queue_keys = {
  queued = true, running = true, twins = true, leader = true, task = true, jobs_of = true,
  queue = true, leases = true, slots = true, deposits = true,
}

-- Running code reads only this format's payloads, so a job that has not ended fails. So does one
-- that ended in format 1, which stored its answers without their sentences, or with a code that
-- has gone.
-- The scheduler's own jobs are deleted instead: a failed one would stop that work for an hour.
local function upgrade_job(key)
  local spec, state, outcome = unpack(redis.call('HMGET', key, 'order', 'state', 'outcome'))
  if not spec then return end -- SCAN may return a key twice.
  local kind = cjson.decode(spec).kind
  if kind == 'daily' or kind == 'restock' then return redis.call('DEL', key) end
  redis.call('HDEL', key, 'order', 'task')
  redis.call('HSET', key, 'spec', spec)
  local is_unreadable = stored == 1 and state == 'done' or outcome == '{"code":"job_displaced"}'
  if redis.call('PTTL', key) < 0 or is_unreadable then
    redis.call('HSET', key, 'state', 'failed', 'attempts', 0,
      'outcome', '{"code":"service_upgraded"}')
    redis.call('EXPIRE', key, 3600)
  end
end

redis.call('DEL', prefix .. 'format') -- Delete first, so that this works at maxmemory.
local cursor = stored and '0' -- A new store has no keys to upgrade.
while cursor do
  local found = redis.call('SCAN', cursor, 'MATCH', prefix .. '*', 'COUNT', 1000)
  for _, key in ipairs(found[2]) do
    local word = string.match(key, '^[^:]*', #prefix + 1)
    if word == 'job' then upgrade_job(key) elseif queue_keys[word] then redis.call('DEL', key) end
  end
  cursor = found[1] ~= '0' and found[1]
end

-- The shelves were a plain set.
for _, shelf in ipairs(redis.call('SMEMBERS', prefix .. 'shelves')) do
  redis.call('ZADD', prefix .. 'shelves_by_use', now(), shelf)
end
redis.call('DEL', prefix .. 'shelves')
redis.call('SET', prefix .. 'format', ARGV[1])
return tonumber(ARGV[1])

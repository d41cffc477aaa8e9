-- A line is stored as "EFFORT MOVES". This keeps the shorter moves and the higher effort.
local key, effort, moves, retention_ms = unpack(ARGV)
local stored = redis.call('GET', key)
local line = effort .. ' ' .. moves
if stored then
  local stored_effort, stored_moves = string.match(stored, '^(%d+) (.*)$')
  if tonumber(stored_effort) > tonumber(effort) then effort = stored_effort end
  if #stored_moves <= #moves then moves = stored_moves end
  line = effort .. ' ' .. moves
end
if line == stored then
  redis.call('PEXPIRE', key, retention_ms)
else
  redis.call('SET', key, line, 'PX', retention_ms)
end
return line

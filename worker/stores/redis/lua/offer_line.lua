-- A line is stored as "THOROUGHNESS MOVES". This keeps the shorter moves and the higher thoroughness.
local key, thoroughness, moves, retention_ms = unpack(ARGV)
local stored = redis.call('GET', key)
local line = thoroughness .. ' ' .. moves
if stored then
  local stored_thoroughness, stored_moves = string.match(stored, '^(%d+) (.*)$')
  if tonumber(stored_thoroughness) > tonumber(thoroughness) then thoroughness = stored_thoroughness end
  if #stored_moves <= #moves then moves = stored_moves end
  line = thoroughness .. ' ' .. moves
end
if line == stored then
  redis.call('PEXPIRE', key, retention_ms)
else
  redis.call('SET', key, line, 'PX', retention_ms)
end
return line

-- Put before every script.
local prefix = 'freecell:'

-- Leases and heartbeats use Redis's clock, so the hosts' clocks need not agree.
local function now()
  local time = redis.call('TIME')
  return time[1] + time[2] / 1e6
end


-- This is prepended to every script.
local prefix = 'freecell:'

-- A DAY is a date, or TRACK/DATE.
-- dailies                      a hash of deals by day
-- changes_asked, changes_made  hashes by day: the number of the last change asked for, and made
-- times:DAY:ASSISTED           players by their milliseconds
local dailies = prefix .. 'dailies'
local function times(day, assisted) return prefix .. 'times:' .. day .. ':' .. assisted end
local function day_has_deal(day, deal) return (redis.call('HGET', dailies, day) or '') == deal end

-- Leases and heartbeats use Redis's clock, so the hosts' clocks need not agree.
local function now()
  local time = redis.call('TIME')
  return time[1] + time[2] / 1e6
end


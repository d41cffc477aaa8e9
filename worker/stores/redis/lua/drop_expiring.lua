-- One step of a scan that drops the stored lines and ended jobs with less time left than ARGV
-- says. Nothing else of ours that has these names ever expires. Returns the next cursor.
local cursor, keys = unpack(redis.call('SCAN', ARGV[1], 'MATCH', prefix .. '*', 'COUNT', 200))
for _, key in ipairs(keys) do
  if string.find(key, prefix .. 'line:', 1, true) or string.find(key, prefix .. 'job:', 1, true) then
    local left = redis.call('PTTL', key)
    if left >= 0 and left < tonumber(ARGV[2]) then redis.call('DEL', key) end
  end
end
return cursor

-- One step of a scan that deletes stored lines and ended jobs. ARGV is the cursor, and the TTL in
-- milliseconds below which a key is deleted. Unfinished jobs have no TTL. Returns the next cursor.
local cursor, keys = unpack(redis.call('SCAN', ARGV[1], 'MATCH', prefix .. '*', 'COUNT', 200))
for _, key in ipairs(keys) do
  if string.find(key, prefix .. 'line:', 1, true) or string.find(key, prefix .. 'job:', 1, true) then
    local left = redis.call('PTTL', key)
    if left >= 0 and left < tonumber(ARGV[2]) then redis.call('DEL', key) end
  end
end
return cursor

-- Sets a hash's field unless it is set, and returns what it holds. Reading comes first, so
-- that a full Redis still answers when nothing has to be written.
local key, field, value = unpack(ARGV)
local stored = redis.call('HGET', key, field)
if stored then return stored end
redis.call('HSET', key, field, value)
return value

-- Stamps the data with ARGV's format version, unless its stamp is as high. Returns the stamp.
local stamp = tonumber(redis.call('GET', prefix .. 'format')) or 0
if stamp >= tonumber(ARGV[1]) then return stamp end
redis.call('SET', prefix .. 'format', ARGV[1])
return tonumber(ARGV[1])

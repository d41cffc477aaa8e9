-- Sends the lines of a file in turn as bodies, and counts the answers that are as expected.
-- Its arguments are the file, the index of the line to start at, and a text to find in an answer.
local prepared, at, expected = {}, 0, ''
sent, right = 0, 0 -- Global, so that `done` can read them.

function init(arguments)
  for body in io.lines(arguments[1]) do
    table.insert(prepared, body == '' and wrk.format('GET') or wrk.format('POST', nil, nil, body))
  end
  at, expected = tonumber(arguments[2]), arguments[3]
end

function request()
  sent = sent + 1
  return prepared[(at + sent - 1) % #prepared + 1]
end

function response(status, _, body)
  if status == 200 and (body or ''):find(expected, 1, true) then right = right + 1 end
end

local only_thread
function setup(thread) only_thread = thread end

function done(summary)
  local errors = summary.errors
  print(string.format('{"sent": %d, "right": %d, "wrong": %d, "seconds": %f}',
    only_thread:get('sent'), only_thread:get('right'),
    summary.requests - only_thread:get('right') + errors.connect + errors.read + errors.write,
    summary.duration / 1e6))
end

-- For wrk. Arguments: the text of a request before and after a fresh key, the kind of key, and a seed.
local head, tail, kind
local count = 0

function init(args)
  head, tail, kind = args[1], args[2], args[3]
  math.randomseed(tonumber(args[4]))
end

local function digits()
  return math.random(1e9, 2e9)
end

function request()
  if kind == 'none' then return head end
  count = count + 1
  -- A page's key starts with the time in milliseconds, in each of which a server takes about ten posts.
  local start = kind == 'page' and os.time() * 1000 + math.floor(count / 10) % 1000 or digits() * 1000
  return head .. string.format('%.0f-%d-%d-%d-%d', start, digits(), digits(), digits(), digits()) .. tail
end

function done(summary)
  local errors = summary.errors
  local lost = errors.connect + errors.read + errors.write
  print(string.format('{"responses":%d,"microseconds":%d,"refused":%d,"lost":%d}',
    summary.requests, summary.duration, errors.status, lost))
end

-- For wrk. Arguments: the kind of key, a seed, and the text of a request in parts, with a fresh key between each two.
local kind, parts
local count = 0

function init(args)
  kind, parts = args[1], { unpack(args, 3) }
  math.randomseed(tonumber(args[2]))
end

local function digits()
  return math.random(1e9, 2e9)
end

function request()
  if #parts == 1 then return parts[1] end
  count = count + 1
  -- A page's key starts with the time in milliseconds, in each of which a server takes about ten posts.
  local start = kind == 'page' and os.time() * 1000 + math.floor(count / 10) % 1000 or digits() * 1000
  return table.concat(parts, string.format('%.0f-%d-%d-%d-%d', start, digits(), digits(), digits(), digits()))
end

function done(summary)
  local errors = summary.errors
  local lost = errors.connect + errors.read + errors.write
  print(string.format('{"responses":%d,"microseconds":%d,"refused":%d,"lost":%d}',
    summary.requests, summary.duration, errors.status, lost))
end

/**
 * Applies batches of operations to their ledgers, atomically and on the server's clock. The core's `Book` holds the
 * same rule, and docs/stored-layouts.md describes the layout.
 *
 * KEYS are each ledger and its deadlines. ARGV is one flat JSON list. For each ledger it has the two values of
 * `timingOf`, the operations, and `false`. An operation is a verb, a hold's field, a spare's field, and the verb's own
 * values.
 *
 * The reply has a line for each ledger: `!` and an error, or else the end of the period, spent, held, spared, the
 * promise's amount and field, and then for each operation the amount granted and the spare that it found. It is never
 * valid JSON, which @upstash/redis would parse.
 *
 * Lua has only doubles, so amounts travel as decimal text and are reckoned in two parts: high * 1e15 + low. Making
 * tables and functions is much of a script's time, so all ledgers use the same ones in turn.
 */
export const SCRIPT = `
local input, call, unpack, floor, sprintf = cjson.decode(ARGV[1]), redis.call, unpack, math.floor, string.format
local VERSION, BASE, DAY, PROMISE_MS = '1', 1e15, 86400000, 1000
local WIDTH = { read = 3, release = 3, settle = 4, reserve = 9 }
-- %d is several times as fast, but has only 32 bits on some builds.
local WHOLE = sprintf('%d', BASE) == '1000000000000000' and '%d' or '%.0f'

local function parse(text)
  if not text or text == '0' then return 0, 0 end
  if #text <= 15 then return 0, text + 0 end
  return text:sub(1, -16) + 0, text:sub(-15) + 0
end
local function format(high, low)
  if low < 0 or low >= BASE then
    local carry = floor(low / BASE)
    high, low = high + carry, low - carry * BASE
  end
  if high ~= 0 then return sprintf('%.0f%015.0f', high, low) end
  return low == 0 and '0' or sprintf(WHOLE, low)
end
local function covers(high, low, text)
  local wantedHigh, wantedLow = parse(text)
  return (high - wantedHigh) * BASE + (low - wantedLow) >= 0
end
local function add(total, sign, text)
  local high, low = parse(text)
  high, low = total[1] + sign * high, total[2] + sign * low
  if low < 0 then high, low = high - 1, low + BASE elseif low >= BASE then high, low = high + 1, low - BASE end
  total[1], total[2], total[3] = high, low, false
end
local function start(total, text)
  if not text or text == '0' then total[1], total[2], total[3] = 0, 0, '0'
  else total[3], total[1], total[2] = text, parse(text) end
end

local clock = call('TIME')
local now = clock[1] * 1000 + floor(clock[2] / 1000)
local nowText, deadlineOf = format(0, now), {}

local function periodEnd(length, offset)
  if length ~= 'month' then return now - (now - offset) % length + length end
  local start, year = 0, 1970
  while true do
    local leap = year % 4 == 0 and (year % 100 ~= 0 or year % 400 == 0)
    for _, days in ipairs({ 31, leap and 29 or 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31 }) do
      local time = start + math.min(offset, (days - 1) * DAY + offset % DAY)
      if time > now then return time end
      start = start + days * DAY
    end
    year = year + 1
  end
end

-- The ledger in hand. A total is its two parts, and its text until it changes.
-- A changed field has its new deadline, or false if it goes.
local ledger, deadlines, promise, stored, changed
local spent, held, spared = { 0, 0, '0' }, { 0, 0, '0' }, { 0, 0, '0' }
local function put(name, value, deadline) stored[name], changed[name] = value, deadline end
local function lapsed(value) return value:byte() == 108 and value:sub(8) end
local function release(name)
  if not stored[name] then return end
  add(spared, -1, stored[name])
  put(name, false, false)
end

local function expire()
  local due = call('ZRANGEBYSCORE', deadlines, '-inf', nowText, 'WITHSCORES')
  for index = 1, #due, 2 do
    local name, forgetAt = due[index], due[index + 1] + DAY
    local value = call('HGET', ledger, name)
    put(name, false, false)
    if value and name:find('^spare:') then
      add(spared, -1, value)
    elseif value and not lapsed(value) then
      add(held, -1, value)
      add(spent, 1, value)
      if forgetAt > now then put(name, 'lapsed:' .. value, format(0, forgetAt)) end
    end
  end
end

local function less(high, low, text)
  local lessHigh, lessLow = parse(text)
  return high - lessHigh, low - lessLow
end
local function reserve(hold, spare, ttl, waited, limit, least, most, keep)
  if stored[hold] then return lapsed(stored[hold]) or stored[hold] end
  local since = now - (waited or 0)
  local ahead = promise and promise.hold ~= hold and promise.since <= since
  local high, low = parse(limit)
  high, low = high - spent[1] - held[1] - spared[1], low - spent[2] - held[2] - spared[2]
  if ahead and covers(high, low, promise.amount) then high, low = less(high, low, promise.amount)
  elseif ahead and covers(high, low, '0') then high, low = 0, 0 end
  local growHigh, growLow = 0, 0
  if spare then
    growHigh, growLow = parse(keep)
    growHigh, growLow = less(growHigh, growLow, stored[spare])
    high, low = high - growHigh, low - growLow
  end
  local amount = covers(high, low, most) and most or covers(high, low, least) and format(high, low)
  if not amount then
    if waited and not ahead then
      high, low = parse(least)
      if covers(growHigh, growLow, '0') then high, low = high + growHigh, low + growLow end
      promise = { hold = hold, amount = format(high, low), since = since, ends = now + PROMISE_MS }
    end
    return ''
  end
  if promise and promise.hold == hold then promise = false end
  local deadline = deadlineOf[ttl] or format(0, now + ttl)
  deadlineOf[ttl] = deadline
  add(held, 1, amount)
  put(hold, amount, deadline)
  if spare then release(spare) end
  if spare and keep ~= '0' then
    add(spared, 1, keep)
    put(spare, keep, deadline)
  end
  return amount
end

local function settle(hold, cost)
  if promise and promise.hold == hold then promise = false end
  local value = stored[hold]
  if not value then return end
  local charged = lapsed(value)
  add(charged and spent or held, -1, charged or value)
  add(spent, 1, cost)
  put(hold, false, false)
end

-- unpack() takes a few thousand values at most.
local function write(command, key, list, count)
  for first = 1, count, 1000 do call(command, key, unpack(list, first, first + 999 < count and first + 999 or count)) end
end
local fields, scores, gone, fieldCount = {}, {}, {}, 0
local function set(name, value)
  fields[fieldCount + 1], fields[fieldCount + 2], fieldCount = name, value, fieldCount + 2
end
local function setTotal(name, total)
  total[3] = format(total[1], total[2])
  set(name, total[3])
end

-- Writes wait for the end, since Redis does not roll a script back.
local function save(before, resets, promiseBefore)
  local scoreCount, goneCount, isNew = 0, 0, not before[1]
  fieldCount = 0
  for name, deadline in next, changed do
    if deadline then
      set(name, stored[name])
      scores[scoreCount + 1], scores[scoreCount + 2], scoreCount = deadline, name, scoreCount + 2
    else
      gone[goneCount + 1], goneCount = name, goneCount + 1
    end
  end
  if promise and promise ~= promiseBefore then
    set('promise', sprintf('%s %.0f %.0f %s', promise.amount, promise.since, promise.ends, promise.hold))
  elseif before[6] and not promise then
    gone[goneCount + 1], goneCount = 'promise', goneCount + 1
  end
  if fieldCount + goneCount == 0 then return end
  if isNew or not spent[3] then setTotal('spent', spent) end
  if isNew or not held[3] then setTotal('held', held) end
  if isNew or not spared[3] then setTotal('spared', spared) end
  if isNew then set('version', VERSION) end
  if isNew and resets then set('resets', resets) end
  -- HSET goes first: a server that is out of memory refuses it before anything has changed.
  write('HSET', ledger, fields, fieldCount)
  if goneCount > 0 then
    write('HDEL', ledger, gone, goneCount)
    write('ZREM', deadlines, gone, goneCount)
  end
  if scoreCount > 0 then write('ZADD', deadlines, scores, scoreCount) end
  if isNew and resets then call('PEXPIREAT', ledger, resets) end
  if resets and scoreCount > 0 then call('PEXPIREAT', deadlines, resets) end
  if spent[3] == '0' and scoreCount == 0 and not promise and call('EXISTS', deadlines) == 0 then call('DEL', ledger) end
end

local names, answers = { 'version', 'resets', 'spent', 'held', 'spared', 'promise' }, {}
local function apply(at, nameCount)
  local before = call('HMGET', ledger, unpack(names, 1, nameCount))
  if before[1] and before[1] ~= VERSION then
    return '!this ledger has layout ' .. before[1] .. ', which needs a newer loopstop'
  end
  if before[2] and now >= before[2] + 0 then
    call('DEL', ledger, deadlines)
    before = {}
  end
  local resets = before[2] or (input[at] and format(0, periodEnd(input[at], input[at + 1])))
  start(spent, before[3])
  start(held, before[4])
  start(spared, before[5])
  promise, stored, changed = false, {}, {}
  if before[6] then
    local amount, since, ends, hold = before[6]:match('^(%S+) (%S+) (%S+) (%S+)$')
    promise = ends + 0 > now and { hold = hold, amount = amount, since = since + 0, ends = ends + 0 }
  end
  -- With nothing reserved and no field in question, no deadline can change an answer. The next settlement looks.
  local promiseBefore, mayBeDue = promise, held[3] ~= '0' or spared[3] ~= '0'
  for index = 7, nameCount do
    if before[index] then stored[names[index]], mayBeDue = before[index], true end
  end
  if mayBeDue then expire() end

  local count = 6
  at = at + 2
  while input[at] do
    local verb, hold, spare = input[at], input[at + 1], input[at + 2]
    local granted, ownSpare = '', spare and stored[spare] or ''
    if verb == 'reserve' then granted = reserve(unpack(input, at + 1, at + 8))
    elseif verb == 'settle' then settle(hold, input[at + 3])
    elseif verb == 'release' then release(spare) end
    answers[count + 1], answers[count + 2] = granted, ownSpare
    at, count = at + WIDTH[verb], count + 2
  end
  save(before, resets, promiseBefore)
  answers[1], answers[2], answers[3], answers[4] = resets or '', spent[3], held[3], spared[3]
  answers[5], answers[6] = promise and promise.amount or '', promise and promise.hold or ''
  return table.concat(answers, ',', 1, count)
end

local lines, at = {}, 1
for index = 1, #KEYS / 2 do
  local first, count = at, 6
  at = at + 2
  while input[at] do
    if input[at + 1] then names[count + 1], count = input[at + 1], count + 1 end
    if input[at + 2] then names[count + 1], count = input[at + 2], count + 1 end
    at = at + WIDTH[input[at]]
  end
  ledger, deadlines, at = KEYS[2 * index - 1], KEYS[2 * index], at + 1
  local ok, line = pcall(apply, first, count)
  lines[index] = ok and line or '!' .. tostring(type(line) == 'table' and line.err or line):gsub('%c', ' ')
end
return table.concat(lines, '\\n')
`;

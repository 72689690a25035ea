-- A transcript is a list of stages, each a list of lines. In its file, a stage after the first has
-- only the lines that differ from the stage before, each after its number.
local transcripts = {}

local TOLERANCE = 1e-5

function transcripts.write(path, stages)
  local file = assert(io.open(path, "wb"))
  for number, lines in ipairs(stages) do
    file:write(("== %d lines\n"):format(#lines))
    for place, line in ipairs(lines) do
      if number == 1 or line ~= stages[number - 1][place] then
        file:write(place, " ", line, "\n")
      end
    end
  end
  file:close()
end

function transcripts.read(path)
  local stages = {}
  for line in io.lines(path) do
    local count = tonumber(line:match("^== (%d+)"))
    if count then
      stages[#stages + 1] = table.move(stages[#stages] or {}, 1, count, 1, {})
    else
      local place, text = line:match("^(%d+) (.-)\r?$")
      stages[#stages][tonumber(place)] = text
    end
  end
  return stages
end

local function is_alike(expected, actual)
  local next_word = actual:gmatch("%S+")
  for word in expected:gmatch("%S+") do
    local other = next_word()
    local a, b = tonumber(word), tonumber(other or "")
    if word ~= other and not (a and b and math.abs(a - b) <= TOLERANCE) then
      return false
    end
  end
  return next_word() == nil
end

-- A message about the first few lines that differ by more than rounding, or nil.
function transcripts.compare(expected, actual)
  for number, lines in ipairs(expected) do
    local found, heading = {}, ""
    for place = 1, math.max(#lines, #actual[number]) do
      local wanted, got = lines[place] or "(nothing)", actual[number][place] or "(nothing)"
      heading = wanted:find("^ ") and heading or wanted
      if wanted ~= got and not is_alike(wanted, got) and #found < 5 then
        found[#found + 1] = ("stage %d, %s\nexpected %s\n     got %s"):format(
          number,
          heading,
          wanted,
          got
        )
      end
    end
    if found[1] then
      return table.concat(found, "\n")
    end
  end
end

return transcripts

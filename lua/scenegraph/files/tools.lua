-- What other tools change in a camera or a light that nobody has touched. That is no edit.

local tools = {}

local NOISE = 1e-6

---@param a number?
---@param b number?
---@return boolean
local function alike(a, b)
  return a ~= nil and b ~= nil and math.abs(a / b - 1) <= NOISE
end

---By a word in the tool's name: what it writes where the file had nothing.
---@type table<string, table<string, number>>
local DEFAULTS = {
  Blender = { ZFar = 1e12 },
  ["glTF-Transform"] = { ZFar = 100 },
  THREE = { ZFar = 2e6, AspectRatio = 1 },
}

---Clears from `edited` the fields that differ only because `tool` wrote the file.
---@param tool string? The file's generator.
---@param edited table<string, true?>
---@param given table The fields as the file has them.
---@param written table The same, as they were saved.
function tools.discount(tool, edited, given, written)
  for word, defaults in next, DEFAULTS do
    for key, default in next, defaults do
      if
        string.find(tool or "", word, 1, true)
        and not written[key]
        and alike(given[key], default)
      then
        edited[key] = nil
      end
    end
  end
  -- Blender reads no range, and gives every camera the shape of its rendered image.
  if string.find(tool or "", "Blender", 1, true) then
    edited.AspectRatio, edited.Range = nil, given.Range and edited.Range
    if written.XMag and alike(given.XMag, math.max(written.XMag, written.YMag)) then
      edited.XMag, edited.YMag = nil, nil
    end
  end
end

return tools

-- `scenegraph tree`: one line for each entity.

local entities = require "scenegraph.cli.entities"
local numbers = require "scenegraph.cli.numbers"
local text = require "scenegraph.cli.text"
local walk = require "scenegraph.cli.tree.walk"

-- Deeper entities show their depth as a number, or a long chain's text would grow quadratically.
local DEEPEST_INDENT = 32
-- A longer cell does not widen its column. It only pushes the rest of its own line along.
local WIDEST_COLUMN = 72
local HEADINGS = { "ENTITY", "LOCAL", "GLOBAL", "" }

---@param format string
---@param x number
---@param y number
---@param z number
---@return string
local function triple(format, x, y, z)
  local rounded = format:find("g$") and numbers.format or numbers.rounded
  return ("(%s, %s, %s)"):format(rounded(format, x), rounded(format, y), rounded(format, z))
end

---Leaves out a rotation or a scale that does nothing.
---@param transform sg.Transform
---@return string
local function describe(transform)
  local x, y, z, _, _, _, w, sx, sy, sz = transform:Unpack()
  local words = triple("%.4f", x, y, z)
  if math.abs(w) < 1 then
    local angles = triple("%.2f", numbers.plainest_angles(transform.Rotation))
    words = angles == "(0, 0, 0)" and words or words .. " rot " .. angles
  end
  if sx ~= 1 or sy ~= 1 or sz ~= 1 then
    local scale = triple("%.5g", sx, sy, sz)
    scale = scale:match("^%((.*), %1, %1%)$") or scale
    words = scale == "1" and words or words .. " scale " .. scale
  end
  return words
end

---@param entity sg.Entity
---@param by_entity table<sg.Entity, sg.cli.Node>
---@return string
local function notes_on(entity, by_entity)
  local notes = {}
  for _, name in ipairs(entities.class_names(entity:GetComponents())) do
    notes[#notes + 1] = name ~= "transform_component" and name or nil
  end
  for _, tag in ipairs(entity:GetTags()) do
    notes[#notes + 1] = "#" .. tag
  end
  local has_origin, followed = entities.origin(entity)
  if followed then
    local node = by_entity[followed]
    notes[#notes + 1] = "origin: "
      .. (node and node.path or ("'%.200s'"):format(text.escape(followed.Name)))
  elseif has_origin then
    notes[#notes + 1] = "origin: a Lua object"
  end
  notes[#notes + 1] = entity.Affine and "affine" or nil
  notes[#notes + 1] = not entity.Enabled and "disabled" or nil
  return text.escape(table.concat(notes, ", "))
end

---The branch lines that are drawn before a node's name. Call it on each node in order.
---@param node sg.cli.Node
---@param indents string[] For each depth, the indent of the children of the latest node there.
---@return string
local function guide_to(node, indents)
  local depth = node.depth
  if depth == 1 then
    return ""
  elseif depth > DEEPEST_INDENT then
    return ("%s[%d] "):format(indents[DEEPEST_INDENT], depth)
  end
  local is_last = node.parent.last_child == node
  indents[depth] = indents[depth - 1] .. (is_last and "   " or "│  ")
  return indents[depth - 1] .. (is_last and "└─ " or "├─ ")
end

---@param world sg.World
---@param write sg.cli.Write
---@param paint sg.cli.Paint
return function(world, write, paint)
  local nodes, by_entity = walk(world)
  local rows, indents, widths = {}, { "" }, {}
  for index, node in ipairs(nodes) do
    local entity = node.entity
    local guide = guide_to(node, indents)
    rows[index] = {
      guide .. (entity.Name == "" and "(unnamed)" or text.escape(entity.Name)),
      describe(entity:GetLocalTransform()),
      describe(entity:GetGlobalTransform()),
      notes_on(entity, by_entity),
      guide_bytes = #guide,
    }
  end
  for column = 1, 3 do
    widths[column] = #HEADINGS[column]
    for _, row in ipairs(rows) do
      widths[column] = math.max(widths[column], math.min(text.width(row[column]), WIDEST_COLUMN))
    end
  end

  ---@param row string[]
  ---@param column integer
  ---@return string
  local function gap(row, column)
    return row[column + 1] == "" and "" or text.padding(row[column], widths[column]) .. "  "
  end

  local heading = HEADINGS[1] .. gap(HEADINGS, 1) .. HEADINGS[2] .. gap(HEADINGS, 2) .. HEADINGS[3]
  write(paint("faint", heading), "\n")
  for _, row in ipairs(rows) do
    local guide, name = row[1]:sub(1, row.guide_bytes), row[1]:sub(row.guide_bytes + 1)
    write(paint("faint", guide), paint("bold", name), gap(row, 1), row[2], gap(row, 2))
    write(paint("cyan", row[3]), gap(row, 3), paint("yellow", row[4]), "\n")
  end

  local detached = world:Stats().Detached
  local total = text.count(#nodes, "entity", "entities")
  local others = detached > 0 and (", and %d more outside the scene"):format(detached) or ""
  write(paint("faint", total .. others), "\n")
end

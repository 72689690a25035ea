-- The checked fields of built-in components. A field that holds a table keeps a read-only view, so
-- that it can neither go bad after its check nor be edited in vain.

local check = require "scenegraph.runtime.check"
local compat = require "scenegraph.compat"
local native = require "scenegraph.native"

local fields = {}

---@class sg.Field
---@field read fun(entity: sg.Entity?, value: any, name: string): any Raises, or gives what to keep.
---@field default? any
---@field optional? boolean Takes nil.
---@field get? fun(entity: sg.Entity): any For a field that the entity itself holds.
---@field set? fun(entity: sg.Entity, value: any)
---@field load? fun(entity: sg.Entity, known: any): any The core's value; `known` itself if equal.
---@field save? fun(entity: sg.Entity, value: any, component: table, assigned: boolean)

---@type table<table, table>
local contents_of = setmetatable({}, { __mode = "k" })

---@param contents table
---@param name string The field's.
---@return table view
function fields.freeze(contents, name)
  -- Where a list would seem empty behind a metatable, it shows a copy, and an edit goes unnoticed.
  local shown = compat.has_list_proxies and {} or table.move(contents, 1, #contents, 1, {})
  local view = setmetatable(shown, {
    __metatable = "view",
    __index = contents,
    __newindex = function()
      native.raise(nil, string.format("%s cannot be edited in place; assign a new %s", name, name))
    end,
    __len = function()
      return #contents
    end,
    __pairs = function()
      return function(_, key)
        return next(contents, key)
      end
    end,
  })
  contents_of[view] = contents
  return view
end

---A view as a plain table; any other value as it is.
---@param value any
---@return any
function fields.thaw(value)
  local contents = contents_of[value]
  if not contents then
    return value
  end
  local plain = {}
  for key, part in next, contents do
    plain[key] = fields.thaw(part)
  end
  return plain
end

---Makes a value with one of the module's constructors, and words a failure for the field.
---@param type_name "vector3"|"transform"
---@return fun(entity: sg.Entity?, value: any, name: string): any
function fields.value(type_name)
  local construct = native.module[type_name]
  return function(entity, value, name)
    if native.type(value) == type_name then
      return value
    elseif type(value) ~= "table" then
      native.raise_type(entity, value, name, "a " .. type_name)
    end
    return (construct(value))
  end
end

---@param default number? Nil for an optional field.
---@param expected string
---@param accepts fun(value: number): boolean
---@return sg.Field
function fields.number(default, expected, accepts)
  return {
    default = default,
    optional = default == nil,
    read = function(entity, value, name)
      if not check.is_finite(value) or not accepts(value) then
        native.raise_type(entity, value, name, expected)
      end
      return value
    end,
  }
end

---@param default number?
---@return sg.Field
function fields.positive(default)
  return fields.number(default, "a finite number above 0", function(value)
    return value > 0
  end)
end

---@param default number
---@return sg.Field
function fields.not_negative(default)
  return fields.number(default, "a finite number, 0 or more", function(value)
    return value >= 0
  end)
end

---@param default boolean
---@return sg.Field
function fields.boolean(default)
  return {
    default = default,
    read = function(entity, value, name)
      return (check.type(entity, value, name, "boolean"))
    end,
  }
end

---@param choices string[] The default first.
---@return sg.Field
function fields.choice(choices)
  local known = {}
  for _, choice in ipairs(choices) do
    known[choice] = true
  end
  local expected = 'one of "' .. table.concat(choices, '", "') .. '"'
  return {
    default = choices[1],
    read = function(entity, value, name)
      if not known[value] then
        native.raise_type(entity, value, name, expected)
      end
      return value
    end,
  }
end

---Makes a number or a boolean live in a field of the core's record, where 0 stands for nil.
---@param pool integer
---@param name string The record's field.
---@param field sg.Field
---@return sg.Field
function fields.in_record(pool, name, field)
  local read_record, write_record = native.read_record, native.write_record
  return {
    default = field.default,
    optional = field.optional,
    read = field.read,
    load = function(entity, known)
      local value = read_record(entity, pool, name)
      if value == nil or value == known then
        return known
      elseif value == 0 and field.optional then
        return nil
      end
      return value
    end,
    save = function(entity, value)
      write_record(entity, pool, name, value)
    end,
  }
end

---Whatever the host's renderer knows an asset by.
---@type sg.Field
fields.asset = {
  optional = true,
  read = function(entity, value, name)
    local kind = type(value)
    if
      not (kind == "string" or kind == "table" or kind == "userdata" or check.is_finite(value))
    then
      native.raise_type(entity, value, name, "a string, a number, a table or a userdata")
    end
    return value
  end,
}

local channel = fields.not_negative(1)

---@type sg.Field
fields.color = {
  default = fields.freeze({ 1, 1, 1 }, "Color"),
  read = function(entity, value, name)
    local color = check.list(entity, fields.thaw(value), name)
    if #color ~= 3 then
      native.raise(entity, name .. " must be three numbers: red, green and blue")
    end
    for place = 1, 3 do
      channel.read(entity, color[place], string.format("%s[%d]", name, place))
    end
    return fields.freeze(color, name)
  end,
  load = function(entity, known)
    local r, g, b = native.read_record(entity, native.POOLS.light, "color")
    if not r or r == known[1] and g == known[2] and b == known[3] then
      return known
    end
    return fields.freeze({ r, g, b }, "Color")
  end,
  save = function(entity, color)
    native.write_record(entity, native.POOLS.light, "color", color[1], color[2], color[3])
  end,
}

return fields

-- Opens a scene, and ticks it.

local compat = require "scenegraph.compat"
local console = require "scenegraph.cli.console"
local failure = require "scenegraph.cli.failure"
local sg = require "scenegraph"

local scene = {}

local BYTE_ORDER_MARK = "^\xEF\xBB\xBF"
local SNIFFED_BYTES = 4096

---@param path string
---@param cause string
local function refuse(path, cause)
  error(path .. ": " .. cause, 0)
end

---@param file file*
---@param path string
---@return string? source
local function read_unless_gltf(file, path)
  local head, problem = file:read(SNIFFED_BYTES)
  if problem then
    refuse(path, problem)
  end
  head = (head or ""):gsub(BYTE_ORDER_MARK, "")
  if head:find("^glTF.%z") or head:find("^%s*{") then
    return nil
  elseif head:find("^\27L") or head:find("%z") then
    refuse(path, "this is neither glTF nor Lua source text")
  end
  return head:gsub("^#[^\n]*", "") .. (file:read("*a") or "")
end

---A file that is named as glTF never runs as code. Otherwise the content decides, since no Lua
---begins as glTF does.
---@param path string
---@return string? source Nil for glTF.
local function read_script(path)
  if path:lower():find("%.gltf$") or path:lower():find("%.glb$") then
    return nil
  end
  local file, message = io.open(path, "rb")
  if not file then
    error(message, 0)
  end
  return compat.finally(function()
    file:close()
  end, read_unless_gltf, file, path)
end

---@param world sg.World
---@return boolean
function scene.is_open(world)
  return (pcall(world.GetSimulationEntity, world))
end

---@param path string
---@param source string
---@return sg.World
local function run_script(path, source)
  local chunk, problem = load(source, "@" .. path, "t")
  if not chunk then
    error(problem, 0)
  end
  local beside = ";" .. (path:match("^.*[/\\]") or "./") .. "?.lua"
  if not package.path:find(beside, 1, true) then
    package.path = package.path .. beside
  end
  _G.arg = { [0] = path }
  local ok, world = xpcall(chunk, failure.add_callers)
  if not ok then
    error(world, 0)
  elseif getmetatable(world) ~= "world" then
    local kind = type(world) == "userdata" and getmetatable(world) or type(world)
    local returned = world == nil and "nothing" or "a value of type " .. tostring(kind)
    refuse(path, "a scene script must end with `return world`, but it returned " .. returned)
  elseif not scene.is_open(world) then
    refuse(path, "the world that it returned is closed (is it in a <close> variable?)")
  end
  return world
end

---A name wins over a number, since a clip may be called "2".
---@param path string
---@param model sg.Model?
---@param wanted string
---@return integer
local function find_clip(path, model, wanted)
  local clips, choices = model and model.Clips or {}, {}
  for index, clip in ipairs(clips) do
    if clip.Name == wanted then
      return index
    end
    choices[index] = ("%d '%s'"):format(index, clip.Name or "")
  end
  local index = wanted:find("^%d+$") and compat.tointeger(tonumber(wanted))
  if not clips[index] then
    local known = #clips > 0 and "its clips are " .. table.concat(choices, ", ") or "it has none"
    refuse(path, ("there is no clip '%s'; %s"):format(wanted, known))
  end
  return index --[[@as integer]]
end

---A glTF scene loops its first clip if there are ticks to run, and the chosen clip in any case.
---@param options sg.cli.Options
---@return sg.World world
---@return sg.Model? model
function scene.open(options)
  local path = options.scene --[[@as string]]
  local source = read_script(path)
  if source and options.clip then
    refuse(path, "--clip is for a glTF scene, and this is a script")
  elseif source then
    return run_script(path, source)
  end

  local world = sg.world()
  local model, problem = world:Load(path, { Partial = true })
  if not model then
    error(problem, 0)
  end
  if options.clip or (options.ticks > 0 and model.Clips[1]) then
    local clip = options.clip and find_clip(path, model, options.clip) or 1
    model:Sample(clip, 0)
    model:Play(clip, { Loop = true })
  end
  return world, model
end

---A scene may end the run early by closing its world.
---@param world sg.World
---@param ticks integer
---@param after_tick fun(tick: integer)?
---@return integer? closing_tick
function scene.tick(world, ticks, after_tick)
  local progress = console.progress(ticks)
  return compat.finally(function()
    progress:close()
  end, function()
    for tick = 1, ticks do
      local ok, problem = pcall(world.Tick, world)
      if not ok then
        error(failure.message(problem, ("in tick %d"):format(tick)), 0)
      elseif not scene.is_open(world) then
        return tick
      elseif after_tick then
        after_tick(tick)
      end
      progress:update(tick)
    end
  end)
end

return scene

-- The definitions and the module must name the same things.
local definitions = require("scenegraph.cli.definitions")
local dir = require("pl.dir")
local luacats = require("scenegraph.cli.luacats")
local sg = require("scenegraph")

local api = luacats.read()

-- Sets of names, each with whether it is called, so that a failure shows just what differs.
local function kinds_of(members)
  local names = {}
  for _, member in ipairs(members) do
    names[member.name] = member.signatures and "function" or "field"
  end
  return names
end

local function defined(value)
  return kinds_of(definitions.members(value))
end

local function present(members)
  local names = {}
  for name, member in pairs(members) do
    names[name] = type(member) == "function" and "function" or "field"
  end
  return names
end

local function assert_agree(in_definitions, in_module, what)
  local differences = {}
  for name, kind in pairs(in_module) do
    differences[name] = in_definitions[name] ~= kind and "is not defined as a " .. kind or nil
  end
  for name in pairs(in_definitions) do
    differences[name] = differences[name] or not in_module[name] and "is not in the module" or nil
  end
  assert.same({}, differences, what)
end

describe("the definitions", function()
  local world, entity, model

  before_each(function()
    world = sg.world()
    entity = world:Spawn({ Name = "Ship" })
    model = assert(world:Load("docs/door.gltf"))
  end)

  it("are all read", function()
    local files = {}
    for index, name in ipairs(luacats.TOPICS) do
      files[index] = "lua/scenegraph/types/" .. name .. ".lua"
    end
    local found = dir.getfiles("lua/scenegraph/types")
    table.sort(files)
    table.sort(found)
    assert.same(found, files)
  end)

  it("describe everything, with an example of all that is called", function()
    for _, topic in ipairs(api.topics) do
      for _, definition in ipairs(topic.definitions) do
        local title = luacats.title(definition)
        assert(definition.description ~= "", title .. " has no description")
        if definition.signatures or definition.kind == "class" then
          assert(definition.example, title .. " has no example")
        end
      end
    end
  end)

  it("say what each optional argument means, unless it is a table of options", function()
    local unexplained = {}
    for _, topic in ipairs(api.topics) do
      for _, definition in ipairs(topic.definitions) do
        for _, argument in ipairs(definition.arguments or {}) do
          local is_options = (api.types[argument.type] or {}).kind == "table"
          if argument.optional and argument.description == "" and not is_options then
            table.insert(unexplained, luacats.title(definition) .. " " .. argument.name)
          end
        end
      end
    end
    assert.same({}, unexplained)
  end)

  it("use only types that they define", function()
    for _, topic in ipairs(api.topics) do
      for _, definition in ipairs(topic.definitions) do
        for _, declaration in ipairs(luacats.declarations(definition)) do
          for name in declaration:gmatch("[ |<(](sg%.%u%w+)") do
            assert(api.types[name], declaration .. " uses the unknown " .. name)
          end
        end
      end
    end
  end)

  it("agree with the module's table", function()
    assert_agree(defined(sg), present(sg))
  end)

  it("agree with every userdata type", function()
    local types = definitions.userdata_members()
    assert.truthy(types["sg.World"] and types["sg.Vector3"] and types["sg.Clip"])
    for name, members in pairs(types) do
      local class = assert(api.types[name], name .. " is not defined")
      members = present(members)
      for field in pairs(name == "sg.Clip" and model.Clips[1] or {}) do
        members[field] = "field" -- a clip is a table, and holds its own
      end
      assert_agree(kinds_of(definitions.members_of(class)), members, name)
    end
  end)

  it("agree with every built-in component", function()
    local common = defined(sg.component)
    for name, class in pairs(sg) do
      if name:find("component$") then
        local _, record = debug.getupvalue(debug.getmetatable(class).__tostring, 1)
        local members = present(record.members)
        for field in pairs(record.kind.fields) do
          members[field] = "field"
        end
        -- Hooks are there only when a class of the user's defines them; their examples test them.
        for member, kind in pairs(common) do
          members[member] = members[member] or kind == "field" and kind or nil
        end
        members.Extend = type(class.Extend)
        assert_agree(defined(class), members)
      end
    end
  end)

  it("give each field its real type", function()
    local child = world:Spawn({ Parent = entity })
    for _, object in ipairs({ sg, world, child, sg.transform(), sg.camera_component({}), model }) do
      for _, member in ipairs(definitions.members(object)) do
        local declared = (member.type or ""):match("^[%w.]+$")
        if declared and not member.optional and member.name ~= "Entity" then
          local value, expected = object[member.name], api.types[declared]
          if not expected then
            assert.equal(declared == "integer" and "number" or declared, type(value), member.name)
          elseif expected.kind == "class" then
            assert.equal(declared, definitions.class_of(value).name, member.name)
          end
        end
      end
    end
  end)

  it("list only keys that the calls take", function()
    local function method(object, name, ...)
      local before = table.pack(...)
      return function(options)
        before[before.n + 1] = options
        return object[name](object, table.unpack(before, 1, before.n + 1))
      end
    end
    local walker = sg.character_component()
    entity:AddComponents({ walker })
    local calls = {
      ["sg.WorldOptions"] = sg.world,
      ["sg.TransformParts"] = sg.transform,
      ["sg.EntityOriginOptions"] = sg.entity_origin,
      ["sg.EntitySpec"] = method(world, "Spawn"),
      ["sg.CloneSpec"] = method(entity, "Clone"),
      ["sg.RenderOptions"] = method(world, "UpdateLocalToWorld"),
      ["sg.LoadOptions"] = method(world, "Load", "docs/door.gltf"),
      ["sg.SaveOptions"] = method(world, "Save", "build/no such folder/level.glb"),
      ["sg.TweenParts"] = function(parts)
        return entity:Tween(parts, 1)
      end,
      ["sg.TweenTurn"] = function(turn)
        return entity:Tween({ Turn = turn }, 1)
      end,
      ["sg.TweenOptions"] = method(entity, "Tween", { X = 1 }, 1),
      ["sg.WalkOptions"] = method(walker, "GoTo", { 0, 0, 0 }),
      ["sg.WatchFilter"] = method(world, "Watch"),
      ["sg.KeepOptions"] = method(entity, "ResetOrigin"),
      ["sg.TurnOptions"] = method(entity, "TurnTowards", { 1, 0, 0 }, 1),
      ["sg.PlayOptions"] = method(model, "Play", 1),
      ["sg.ReachOptions"] = method(entity, "Reach", { 1, 0, 0 }),
      ["sg.AimOptions"] = method(entity, "Aim", { 1, 0, 0 }),
      ["sg.StopOptions"] = method(model, "Stop"),
      ["sg.InstantiateOptions"] = method(model, "Instantiate"),
      ["sg.Filter"] = function(filter)
        return sg.collider_component({ Trigger = filter })
      end,
      ["sg.Keyframe"] = function(key)
        return sg.keyframed_movement_component({ Keyframes = { key } })
      end,
    }
    for name, definition in pairs(api.types) do
      if definition.kind == "table" and name ~= "sg.Stats" then
        assert(calls[name], "this spec needs a call that takes " .. name)
        assert.raises("unknown", calls[name], { Nonsense = os.clock })
        for _, key in ipairs(definition.members) do
          local _, message = pcall(calls[name], { [key.name] = os.clock })
          assert.not_contains("unknown", tostring(message))
        end
      end
    end
  end)

  it("agree with the plain tables that calls return", function()
    for class, value in pairs({ ["sg.Stats"] = world:Stats(), ["sg.Clip"] = model.Clips[1] }) do
      local names = {}
      for _, member in ipairs(api.types[class].members) do
        if member.signatures then
          assert.is_function(value[member.name])
        else
          names[member.name] = "field"
        end
      end
      assert_agree(names, present(value))
    end
  end)
end)

-- Makes the bytes of a character as asset packs ship them: a .glb of 3.7 MB, with a skinned mesh
-- and 76 clips. Each clip has a channel for every part of every joint, so most of the file is JSON.

local pack = string.pack -- luacheck: ignore 143 (the benchmark runs this on Lua 5.4 alone)

local JOINTS, CLIPS, KEYS, SIDE = 41, 76, 10, 72
local TYPES = { "SCALAR", "VEC2", "VEC3", "VEC4" }
local FORMATS = { f = 5126, I2 = 5123, I1 = 5121 }

---@return string
return function()
  local views, accessors, chunks, length = {}, {}, {}, 0

  ---Adds an accessor, whose element `i`, from 0, is what `element(i)` returns.
  ---@return integer index
  local function accessor(count, width, format, element, more)
    local parts = {}
    for i = 0, count - 1 do
      parts[i + 1] = pack("<" .. format:rep(width), element(i))
    end
    local bytes = table.concat(parts)
    views[#views + 1] = ('{"buffer":0,"byteLength":%d,"byteOffset":%d}'):format(#bytes, length)
    chunks[#chunks + 1], length = bytes .. ("\0"):rep(-#bytes % 4), length + #bytes + -#bytes % 4
    local fields = '{"bufferView":%d,"componentType":%d,"count":%d,"type":"%s"%s}'
    accessors[#views] = fields:format(#views - 1, FORMATS[format], count, TYPES[width], more or "")
    return #views - 1
  end

  local function grid(i)
    return i % SIDE / SIDE, math.floor(i / SIDE) / SIDE
  end
  local vertices = SIDE * SIDE
  local primitive = (
    '{"attributes":{"POSITION":%d,"NORMAL":%d,"TEXCOORD_0":%d,"JOINTS_0":%d,'
    .. '"WEIGHTS_0":%d},"indices":%d}'
  ):format(
    accessor(vertices, 3, "f", function(i)
      return 0, grid(i)
    end, ',"min":[0,0,0],"max":[0,1,1]'),
    accessor(vertices, 3, "f", function()
      return 1, 0, 0
    end),
    accessor(vertices, 2, "f", grid),
    accessor(vertices, 4, "I1", function(i)
      return i % JOINTS, (i + 1) % JOINTS, 0, 0
    end),
    accessor(vertices, 4, "f", function()
      return 0.75, 0.25, 0, 0
    end),
    accessor((vertices - SIDE - 1) * 6, 1, "I2", function(i)
      return math.floor(i / 6) + ({ 0, 1, SIDE, 1, SIDE + 1, SIDE })[i % 6 + 1]
    end)
  )

  local animations = {}
  for clip = 1, CLIPS do
    local channels, samplers = {}, {}
    local range = (',"min":[0],"max":[%d]'):format(KEYS - 1)
    local times = accessor(KEYS, 1, "f", math.abs, range)
    for place = 0, JOINTS * 3 - 1 do
      local path = ({ "translation", "rotation", "scale" })[place % 3 + 1]
      local output = accessor(KEYS, path == "rotation" and 4 or 3, "f", function(key)
        local angle = (key + clip + place) % 16 / 16
        if path == "rotation" then
          return math.sin(angle), 0, 0, math.cos(angle)
        end
        return 1 + angle, 1 + angle, 1 + angle
      end)
      local channel = '{"sampler":%d,"target":{"node":%d,"path":"%s"}}'
      channels[place + 1] = channel:format(place, math.floor(place / 3), path)
      samplers[place + 1] = ('{"input":%d,"interpolation":"LINEAR","output":%d}'):format(
        times,
        output
      )
    end
    animations[clip] = ('{"name":"Clip%d","channels":[%s],"samplers":[%s]}'):format(
      clip,
      table.concat(channels, ","),
      table.concat(samplers, ",")
    )
  end

  local nodes, joints = {}, {}
  for joint = 0, JOINTS - 1 do
    local children = 2 * joint + 2 < JOINTS
      and (',"children":[%d,%d]'):format(2 * joint + 1, 2 * joint + 2)
    nodes[joint + 1], joints[joint + 1] =
      ('{"name":"Bone%d"%s}'):format(joint, children or ""), joint
  end
  local text = (
    '{"asset":{"version":"2.0"},"nodes":[%s,{"name":"Body","mesh":0,"skin":0}],'
    .. '"skins":[{"joints":[%s]}],"meshes":[{"primitives":[%s]}],"animations":[%s],'
    .. '"accessors":[%s],"bufferViews":[%s],"buffers":[{"byteLength":%d}]}'
  ):format(
    table.concat(nodes, ","),
    table.concat(joints, ","),
    primitive,
    table.concat(animations, ","),
    table.concat(accessors, ","),
    table.concat(views, ","),
    length
  )
  text = text .. (" "):rep(-#text % 4)
  return pack("<c4I4I4I4c4", "glTF", 2, 28 + #text + length, #text, "JSON")
    .. text
    .. pack("<I4c4", length, "BIN")
    .. table.concat(chunks)
end

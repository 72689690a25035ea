-- The peer to beat: a lean scene graph in Lua tables, for Lua 5.4 and LuaJIT. It has our method
-- names, so both run the same jobs, but it checks nothing and has no origins or mirror rule.
--
-- Everything under a dirty node is dirty too, and every dirty node is in the queue. So a read looks
-- at one flag, and Update visits only what moved. There is one world at a time.

local Node, World, Group = {}, {}, {}
Node.__index, World.__index, Group.__index = Node, World, Group

local find, sub = string.find, string.sub
local queue, queued, ancestors = {}, 0, {}

local function invalidate(node)
  local list, done, count = queue, queued, queued + 1
  node.dirty, list[count] = true, node
  while done < count do
    done = done + 1
    local children = list[done].children
    if children then
      for i = 1, #children do
        local child = children[i]
        if not child.dirty then
          count = count + 1
          child.dirty, list[count] = true, child
        end
      end
    end
  end
  queued = count
end

local function compose(node)
  local parent = node.parent
  if parent.dirty then
    local depth, above = 0, parent
    while above.dirty do
      depth = depth + 1
      ancestors[depth], above = above, above.parent
    end
    for i = depth, 1, -1 do
      compose(ancestors[i])
    end
  end
  local sx, sy, sz = parent.gsx, parent.gsy, parent.gsz
  local qx, qy, qz, qw = parent.gqx, parent.gqy, parent.gqz, parent.gqw
  local x, y, z = node.x * sx, node.y * sy, node.z * sz
  local tx, ty, tz = 2.0 * (qy * z - qz * y), 2.0 * (qz * x - qx * z), 2.0 * (qx * y - qy * x)
  node.gx = parent.gx + x + qw * tx + qy * tz - qz * ty
  node.gy = parent.gy + y + qw * ty + qz * tx - qx * tz
  node.gz = parent.gz + z + qw * tz + qx * ty - qy * tx
  local ax, ay, az, aw = node.qx, node.qy, node.qz, node.qw
  node.gqx = qw * ax + qx * aw + qy * az - qz * ay
  node.gqy = qw * ay + qy * aw + qz * ax - qx * az
  node.gqz = qw * az + qz * aw + qx * ay - qy * ax
  node.gqw = qw * aw - qx * ax - qy * ay - qz * az
  node.gsx, node.gsy, node.gsz = node.sx * sx, node.sy * sy, node.sz * sz
  node.dirty = false
end

local function attach(node, parent)
  local children, name = parent.children or {}, node.name
  local place = #children + 1
  parent.children, children[place], node.parent, node.place = children, node, parent, place
  if name then
    local named = parent.named or {}
    parent.named, named[name] = named, node
  end
end

local function new_node(parent, name, x, y, z, qx, qy, qz, qw, sx, sy, sz)
  -- stylua: ignore
  local node = setmetatable({
    name = name or false, parent = false, place = 0, children = false, named = false, dirty = false,
    x = x, y = y, z = z, qx = qx, qy = qy, qz = qz, qw = qw, sx = sx, sy = sy, sz = sz,
    gx = x, gy = y, gz = z, gqx = qx, gqy = qy, gqz = qz, gqw = qw, gsx = sx, gsy = sy, gsz = sz,
  }, Node)
  if parent then
    attach(node, parent)
    queued = queued + 1
    node.dirty, queue[queued] = true, node
  end
  return node
end

function Node:SetParent(parent)
  local siblings = self.parent.children
  local last = siblings[#siblings]
  siblings[self.place], last.place = last, self.place
  siblings[#siblings] = nil
  if self.name then
    self.parent.named[self.name] = nil
  end
  attach(self, parent)
  if not self.dirty then
    invalidate(self)
  end
end

function Node:SetLocalPosition(x, y, z)
  self.x, self.y, self.z = x, y, z
  if not self.dirty then
    invalidate(self)
  end
end

function Node:GetGlobalPosition()
  if self.dirty then
    compose(self)
  end
  return self.gx, self.gy, self.gz
end

function Node:SetLocalTransform(t)
  self.x, self.y, self.z = t[1], t[2], t[3]
  self.qx, self.qy, self.qz, self.qw = t[4], t[5], t[6], t[7]
  self.sx, self.sy, self.sz = t[8], t[9], t[10]
  if not self.dirty then
    invalidate(self)
  end
end

function Node.GetGlobalTransform(n)
  if n.dirty then
    compose(n)
  end
  return { n.gx, n.gy, n.gz, n.gqx, n.gqy, n.gqz, n.gqw, n.gsx, n.gsy, n.gsz }
end

function Node:TransformPoint(x, y, z)
  local gx, gy, gz = self:GetGlobalPosition()
  local qx, qy, qz, qw = self.gqx, self.gqy, self.gqz, self.gqw
  x, y, z = x * self.gsx, y * self.gsy, z * self.gsz
  local tx, ty, tz = 2.0 * (qy * z - qz * y), 2.0 * (qz * x - qx * z), 2.0 * (qx * y - qy * x)
  return gx + x + qw * tx + qy * tz - qz * ty,
    gy + y + qw * ty + qz * tx - qx * tz,
    gz + z + qw * tz + qx * ty - qy * tx
end

local function clone(n, parent)
  local copy = new_node(parent, n.name, n.x, n.y, n.z, n.qx, n.qy, n.qz, n.qw, n.sx, n.sy, n.sz)
  local children = n.children
  if children then
    for i = 1, #children do
      clone(children[i], copy)
    end
  end
  return copy
end

function Node:Clone()
  return clone(self, self.parent)
end

function Node:GetEntities()
  return self.children or {}
end

function Group:Translate(_, x, y, z)
  for i = 1, #self do
    local node = self[i]
    node.x, node.y, node.z = node.x + x, node.y + y, node.z + z
    if not node.dirty then
      invalidate(node)
    end
  end
end

function World.Group(_, list)
  return setmetatable(list, Group)
end

function World:Spawn(description)
  local t, q, s = description.Translation, description.Rotation, description.Scale
  local parent, name = description.Parent or self.root, description.Name
  return new_node(parent, name, t[1], t[2], t[3], q[1], q[2], q[3], q[4], s, s, s)
end

-- A plain search is several times as fast as gmatch, which allocates its state.
function World:Find(path)
  local node, start = self.root, 1
  while true do
    local dot, named = find(path, ".", start, true), node.named
    node = named and named[sub(path, start, dot and dot - 1)]
    if not node or not dot then
      return node or nil
    end
    start = dot + 1
  end
end

function World.Update()
  local list = queue
  for i = 1, queued do
    local node = list[i]
    if node.dirty then
      compose(node)
    end
  end
  queued = 0
end

local tables = {}

function tables.world()
  queue, queued = {}, 0
  local root = new_node(nil, nil, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0)
  return setmetatable({ root = root }, World)
end

function tables.transform(pose)
  local t, q, s = pose.Translation, pose.Rotation, pose.Scale
  return { t[1], t[2], t[3], q[1], q[2], q[3], q[4], s, s, s }
end

return tables

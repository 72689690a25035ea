---@meta _
-- # Origins
-- An entity's local transform is relative to its parent, unless you give it an origin instead. The
-- parent still decides the entity's path and lifetime.

---@class sg.Entity
local Entity = {}

---Makes it follow an entity or any other origin. Raises if parent and origin links would form a
---loop.
---```lua
---child:SetOrigin(world:Spawn{ Translation = { Forward = 5 } })
---print(child:GetGlobalPosition()) --> 0.0 1.0 5.0
---```
---@param origin sg.Entity|sg.Origin
---@param options? sg.KeepOptions
function Entity:SetOrigin(origin, options) end

---The origin that was set, or nil if it follows its parent.
---```lua
---print(child:GetOrigin()) --> nil
---```
---@return sg.Origin?
function Entity:GetOrigin() end

---Makes it follow its parent again.
---```lua
---child:ResetOrigin{ KeepGlobal = true }
---```
---@param options? sg.KeepOptions
function Entity:ResetOrigin(options) end

---Something to follow. Any object of yours that has a `GetTransform` method is an origin.
---```lua
---child:SetOrigin{ GetTransform = function() return sg.transform{ Scale = 3 } end }
---print(child:GetGlobalPosition()) --> 0.0 3.0 0.0
---```
---@class sg.Origin
local Origin = {}

---Gives the origin's global transform. It is called by every `Update`, and by every global read
---that depends on this origin. It must not change the world.
---```lua
---local lift = { Height = 4 }
---function lift:GetTransform() return { Translation = { Up = self.Height } } end
---child:SetOrigin(lift)
---print(child.GlobalPosition.Up) --> 5.0
---```
---@return sg.TransformLike
function Origin:GetTransform() end

---An origin that follows an entity. It can leave out that entity's rotation or scale.
---```lua
---local label = world:Spawn{ Translation = { Up = 2 } }
---label:SetOrigin(sg.entity_origin{ Entity = e, Rotation = false })
---e:RotateZ("world", 1)
---print(label:GetGlobalPosition()) --> 10.0 2.0 0.0
---```
---@class sg.EntityOrigin: sg.Origin
---@field Entity sg.Entity What is followed.
---@field Rotation boolean Whether its rotation is followed.
---@field Scale boolean Whether its scale is followed.
local EntityOrigin = {}

---The entity's global transform, less the parts that are not followed.
---```lua
---print(sg.entity_origin{ Entity = e }:GetTransform().Translation.Left) --> 10.0
---```
---@return sg.Transform
function EntityOrigin:GetTransform() end

---What `sg.entity_origin` takes.
---@class (exact) sg.EntityOriginOptions
---@field Entity sg.Entity What to follow. It may be outside the scene.
---@field Rotation? boolean False ignores its rotation.
---@field Scale? boolean False ignores its scale.

---The type of `sg.entity_origin`.
---```lua
---print(sg.entity_origin{ Entity = e }.Entity.Name) --> Ship
---```
---@class sg.EntityOriginClass
---@overload fun(options: sg.EntityOriginOptions): sg.EntityOrigin
local EntityOriginClass = {}

---Its argument if that is an entity origin, or else nil.
---```lua
---child:SetOrigin(e)
---print(sg.entity_origin:Cast(child:GetOrigin()).Entity.Name) --> Ship
---```
---@param origin any
---@return sg.EntityOrigin?
function EntityOriginClass:Cast(origin) end

---@class sg
---Makes an `sg.EntityOrigin`.
---```lua
---child:SetOrigin(sg.entity_origin{ Entity = e, Scale = false })
---```
---@field entity_origin sg.EntityOriginClass

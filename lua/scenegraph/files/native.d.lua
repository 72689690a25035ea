---@meta
-- What src/lua/files adds to `scenegraph.native`.

---@class sg.Native
---@field model_members table<string, function|sg.NativeProperty>
local native = {}

---The cause alone, if `raised` is the error that the library raised last.
---@param raised any
---@return string?
function native.cause_of(raised) end

---@param message string
function native.warn(message) end

---A new list, in the order of their bytes.
---@param list string[]
---@return string[]
function native.sorted_strings(list) end

---A file that has been read. Its JSON is given as plain tables, which nothing may change.
---@class sg.Source
---@field asset userdata
---@field hash string Of what was read.
---@field world sg.World
---@field links? table<string, userdata> The files that its meshes name, by path.
---@field colliders? boolean Each model of it gives its meshes colliders.
---@field details sg.NodeDetails[] For the nodes that have extras, depth first.
---@field saved? table The scene's record, if we saved it: see gltf/read/unpack.h.
---@field incomplete? boolean It refers to what another tool has dropped. Building it sets this.
---@field path string This and the next two are added by `Load`.
---@field classes sg.Catalogue
---@field root? string
---@field read? function
---@field gap? string What had to be left out, and why.

---Indices count from 0, as in the file.
---@class sg.NodeDetails
---@field node integer
---@field mesh? integer
---@field camera? integer
---@field light? integer
---@field extras? any

---@param path string
---@param scene integer?
---@param root string?
---@param read function?
---@param named_by string?
---@return sg.Source?
---@return string? message
function native.read_source(path, scene, root, read, named_by) end

---A model that has no entities yet.
---@param world sg.World
---@param source sg.Source
---@return sg.Model
function native.new_model(world, source) end

---Raises for anything but a model of a world that can be edited.
---@param model any
---@return sg.Source
---@return sg.World
function native.model_source(model) end

---Checks these options, and gives their transform; or nil if none is given.
---@param translation any
---@param rotation any
---@param scale any
---@return sg.Transform?
function native.placement(translation, rotation, scale) end

---Makes its entities, outside the scene: all of them or none.
---@param model sg.Model
---@param placement sg.Transform? Of a holder.
---@return sg.Entity[]? tops Those that have no parent.
---@return string? message
function native.spawn_nodes(model, placement) end

---Destroys them in the core alone, without allocating.
---@param model sg.Model
function native.unspawn_nodes(model) end

---@param model sg.Model
---@param node integer From 0.
---@return sg.Entity
function native.node_entity(model, node) end

---@param model sg.Model
---@param lender userdata An asset.
---@return sg.Clip[]?
---@return string? cause
function native.add_clips(model, lender) end

---@param value any
---@return boolean
function native.is_clip(value) end

---@param asset userdata
---@return integer
function native.clip_count(asset) end

---The asset that the clip was added from, if it is the first of that one's.
---@param asset userdata
---@param clip integer
---@return userdata?
function native.clip_lender(asset, clip) end

---@param asset userdata
---@param clip integer
---@param place integer
---@return number? time
---@return string? name
function native.clip_event(asset, clip, place) end

---@param asset userdata
---@param lender userdata
---@return string? cause
function native.restore_clips(asset, lender) end

---@param asset userdata
---@param clip any
---@param time number
---@param name string
---@return string? cause
function native.restore_clip_event(asset, clip, time, name) end

---Keeps the source for as long as the world has models of it.
---@param world sg.World
---@param source sg.Source
function native.adopt_source(world, source) end

---@param clip sg.Clip
---@return sg.Source
---@return integer number
function native.describe_clip(clip) end

---@param model sg.Model
---@return sg.World
---@return sg.Source
---@return number serial
---@return number holder
---@return number[] nodes
function native.describe_model(model) end

---Makes a model that has no entities stand for one that the core is about to have.
---@param model sg.Model
---@param serial any
---@param holder any
---@param nodes table
function native.restore_model(model, serial, holder, nodes) end

---@param playback sg.Playback
---@return sg.Model
---@return number[]
function native.describe_playback(playback) end

---@param model sg.Model
---@param ... any The numbers that `describe_playback` gave.
---@return sg.Playback
function native.restore_playback(model, ...) end

---Saves what the core holds of `top`, merged with JSON for the document and for some nodes.
---@param top sg.Entity
---@param path string
---@param mode "carefully"|"overwriting"|"as bytes" The last writes nothing, and returns the bytes.
---@param root table
---@param additions table<sg.Entity, table>
---@param is_game boolean Ids are slots, and an origin outside the scene is left out.
---@return string? bytes
---@return string? message
---@return sg.Entity? culprit
function native.write_file(top, path, mode, root, additions, is_game) end

---The core's part of a saved game.
---@param world sg.World
---@return string? entities
---@return string records Or the cause of a failure.
---@return any assets A list, or the entity that a failure is about.
function native.write_game(world) end

---@param asset userdata
---@return lightuserdata key The same for each userdata of one asset.
---@return integer scene From 1, or 0 for the default.
---@return string path
---@return string? hash Nil for a file that is known only by the name of a mesh.
function native.identify_asset(asset) end

---Such a file, which is opened on first use, within the reach of `referrer`.
---@param referrer userdata
---@param path string
---@return userdata
function native.link_asset(referrer, path) end

---Whether it has had no entity and no tick.
---@param world sg.World
---@return boolean
function native.is_new(world) end

---Fills a new world, which is new again if this fails.
---@param world sg.World
---@param text string
---@return boolean?
---@return string? cause
function native.read_entities(world, text) end

---Replaces all the core's records. If this fails, there are none.
---@param world sg.World
---@param text string
---@param assets userdata[]
---@return boolean?
---@return string? cause
function native.read_records(world, text, assets) end

---Takes back what those two did, without allocating.
---@param world sg.World
function native.renew(world) end

---@param world sg.World
---@param slot number
---@return sg.Entity?
function native.entity_in_slot(world, slot) end

---The first entity after that slot that has no parent.
---@param world sg.World
---@param slot integer
---@return integer? slot
---@return sg.Entity?
function native.next_outside(world, slot) end

---Gives the entity's mesh that many morph weights.
---@param entity sg.Entity
---@param weights number[]
function native.restore_weights(entity, weights) end

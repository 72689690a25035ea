-- The module's calls that are for the command alone, from src/lua/inspect.

require "scenegraph"

---`list` has the first few of `count`. The page's files that show them name their fields.
---@alias sg.cli.Traced {count: number, list: table[]}

---@class sg.cli.Native
---Starts a trace, which keeps a world's casts, overlaps and errors until it is detached.
---@field attach fun(world: sg.World): userdata
---@field detach fun(world: sg.World, trace: userdata) The world may be closed.
---@field casts fun(world: sg.World, trace: userdata): sg.cli.Traced Since the latest tick began.
---The overlaps and the errors since the last call.
---@field marks fun(world: sg.World, trace: userdata): sg.cli.Traced, sg.cli.Traced
---@field class_changes fun(): integer It rises when a class changes inside `sg.Reload`.
---@field ticks fun(world: sg.World): integer How many it has run.
---What is under way, by id, for `most` entities. The second result says that there was more.
---@field activities fun(world: sg.World, most: integer): table<integer, table[]>, boolean
---@field navigations fun(world: sg.World): sg.Entity[]
---A hash of all that a navigation mesh depends on. Unless that is `known`, or `room` is 0, it
---also gives the tiles, `room` less their polygons, and how many tiles it had to build.
---@field ground fun(of: sg.Entity, known?: string, room: integer): string, table?, integer, integer
---A table is an array if it is empty or has a first item. Strings must be UTF-8.
---@field json fun(value: any): string
---@field base64 fun(bytes: string): string Without padding, which a browser does not need.
---@field file_stamp fun(path: string): string? It changes when the file is written.

return debug.getregistry()["scenegraph.inspect"] --[[@as sg.cli.Native]]

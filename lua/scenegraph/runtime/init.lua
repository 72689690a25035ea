-- The half of the library that is written in Lua: everything that can run a script's hooks.
-- Each file below adds its members to the module, to worlds or to entities.

require "scenegraph.runtime.state"
require "scenegraph.runtime.builtins"
require "scenegraph.runtime.components"
require "scenegraph.runtime.hierarchy"
require "scenegraph.runtime.build"
require "scenegraph.runtime.clone"
require "scenegraph.runtime.queries"
require "scenegraph.runtime.events"
require "scenegraph.runtime.keyframes"
require "scenegraph.runtime.world"

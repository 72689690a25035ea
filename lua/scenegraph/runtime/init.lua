-- The part of the runtime that is written in Lua: classes, and the calls that wait.
-- Each file below adds its members to the module, to worlds or to entities.

require "scenegraph.runtime.builtins"
require "scenegraph.runtime.catalogue"
require "scenegraph.runtime.entities"
require "scenegraph.runtime.equality"
require "scenegraph.runtime.events"
require "scenegraph.runtime.mesh"
require "scenegraph.runtime.registered"
require "scenegraph.runtime.reload"
require "scenegraph.runtime.tasks"

-- Loading and saving glTF. src/gltf handles all that the core holds; these files handle what only
-- Lua knows: `Data`, tags and components.

require "scenegraph.files.load"
require "scenegraph.files.meshes"
require "scenegraph.files.save"

# The other Luas.

$(BUILD)/scripts.c: lua/scenegraph/compat.lua
INSTALLED_LUA += scenegraph/compat.lua

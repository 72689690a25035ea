rockspec_format = "3.0"
package = "scenegraph"
version = "2.0.0-1"

source = {
  -- `make rock` writes this archive. `luarocks make` builds the checkout and does not read it.
  url = "scenegraph-2.0.0.tar.gz",
}

description = {
  summary = "A scene graph for gameplay in Lua, with a C core",
  detailed = [[
    Entities, float64 transforms, origins, paths, components and ticks, with glTF in and out.
    The scenegraph command has a REPL and writes a viewer page.
  ]],
  license = "MIT",
  labels = { "game", "3d", "gltf" },
}

-- Lua 5.4, Lua 5.5 or LuaJIT 2.1, which LuaRocks counts as 5.1. The build refuses any other.
dependencies = { "lua >= 5.1, ~= 5.2, ~= 5.3, < 5.6" }

-- libedit, meshoptimizer, Draco, Recast and libmicrohttpd are used too, if they are found.
external_dependencies = {
  CGLM = { header = "cglm/cglm.h" },
  JANSSON = { header = "jansson.h", library = "jansson" },
}

build = {
  type = "make",
  build_target = "module",
  install_target = "install-lua",
  variables = {
    BUILD = "build/rock",
    CFLAGS = "$(CFLAGS)",
    LUA = "$(LUA)",
    LUA_CFLAGS = "-I$(LUA_INCDIR)",
    LIBRARY_CFLAGS = "-I$(CGLM_INCDIR) -I$(JANSSON_INCDIR)",
    JANSSON_LIBS = "-L$(JANSSON_LIBDIR) -ljansson",
    DESTDIR = "",
    BINDIR = "$(BINDIR)",
    LUADIR = "$(LUADIR)",
    MODULEDIR = "$(LIBDIR)",
    DOCDIR = "$(PREFIX)",
  },
  -- A DLL must name the Lua that it calls.
  platforms = { mingw32 = { variables = { LUA_LIBS = "$(LUA_LIBDIR)/$(LUALIB)" } } },
  copy_directories = { "docs" },
}

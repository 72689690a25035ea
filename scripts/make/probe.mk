# Finds the tools and libraries; the command line overrides any of these. Nothing here may fail
# or print, because `make test` starts before they are installed.

package = $(shell $(PKG_CONFIG) $1 2>/dev/null)
first_that = $(shell for name in $2; do $1 $$name >/dev/null 2>&1 && echo $$name && break; done)

# LUA names the interpreter, and the rest follows from it. LuaJIT's LUA_VERSION is 5.1.
LUA := $(or $(LUA),$(call first_that,command -v,lua5.4 lua54 lua-5.4),lua)
LUA_VERSION := $(or $(shell $(LUA) -e 'io.write(_VERSION:sub(5))' 2>/dev/null),$(strip \
	$(if $(findstring luajit,$(LUA)),5.1,$(if $(findstring 5.5,$(LUA)),5.5,5.4))))
# What follows LUA_PATH and LUA_CPATH in the names of this Lua's own variables.
LUA_SUFFIX := $(if $(filter 5.1,$(LUA_VERSION)),,_$(subst .,_,$(LUA_VERSION)))

# An interpreter outside the system's folders has its headers and library beside it.
LUA_PREFIX := $(filter-out /usr /,$(abspath $(addsuffix /../..,$(realpath \
	$(shell command -v $(LUA))))))
ifneq ($(and $(LUA_PREFIX),$(wildcard $(LUA_PREFIX)/include/lua.h)),)
LUA_CFLAGS := -I$(LUA_PREFIX)/include
LUA_LIBS = -L$(LUA_PREFIX)/lib -Wl,-rpath,$(LUA_PREFIX)/lib -llua -lm
else
LUA_PACKAGE := $(call first_that,$(PKG_CONFIG) --exists,$(if $(LUA_SUFFIX), \
	lua$(LUA_VERSION) lua$(subst .,,$(LUA_VERSION)) lua-$(LUA_VERSION) lua,luajit))
LUA_CFLAGS := $(call package,--cflags $(LUA_PACKAGE))
LUA_LIBS = $(call package,--libs $(LUA_PACKAGE))
endif

# busted, and how the search paths of the specs end.
BUSTED_SCRIPT = $(if $(filter 5.5,$(LUA_VERSION)),spec/support/busted_5_5.lua,$(shell command -v busted))
BUSTED_PATH = ;;
BUSTED_CPATH = ;;

# cglm is used through its headers alone.
LIBRARY_CFLAGS := $(call package,--cflags cglm jansson)
JANSSON_LIBS := $(or $(call package,--libs jansson),-ljansson)

# Without libedit, or with EDIT_LIBS=, the REPL reads plain lines.
EDIT_LIBS := $(call package,--libs libedit)
EDIT_CFLAGS := $(if $(EDIT_LIBS),-DSG_HAVE_LIBEDIT $(call package,--cflags libedit))

# The flags, if the compiler can build a library with them.
if_links = $(shell out=$$(mktemp) && echo 'int probe;' | \
	$(CC) $1 -fPIC -shared -x c -o "$$out" - >/dev/null 2>&1 && echo $1; rm -f "$$out")

# Calls between the module's files are hot, so they are inlined at link time. LTO= turns it off.
ifeq ($(origin LTO),undefined)
LTO := $(or $(call if_links,-flto=auto),$(call if_links,-flto))
endif

# Without meshoptimizer, or with MESHOPT_LIBS=, compressed geometry and keys are refused.
MESHOPT_LIBS := $(call if_links,-lmeshoptimizer)
MESHOPT_CFLAGS := $(if $(MESHOPT_LIBS),-DSG_HAVE_MESHOPT)

# A C++ library is reached through a shim: one .cpp file that exports one table of C functions,
# named scenegraph_NAME. One C file refers to that table, and does without it unless its
# SG_HAVE_NAME is defined. Each library that is found adds to these; the callers are always listed.
SHIM_SOURCES :=
SHIM_CALLERS :=
SHIM_CFLAGS :=
SHIM_LIBS :=

# The libraries $2, if the compiler has C++, finds the header $1, and can link them.
HASH := \#
if_links_cxx = $(if $(shell printf '$(HASH)if !__has_include(<$1>)\n$(HASH)error\n$(HASH)endif\n' | \
	$(CC) $(CPPFLAGS) -E -x c++ - >/dev/null 2>&1 && echo yes),$(call if_links,$2))

# Without Draco, or with DRACO_LIBS=, the meshes that it has compressed have no geometry.
DRACO_LIBS := $(call if_links_cxx,draco/compression/decode.h,-ldraco)
SHIM_CALLERS += src/gltf/read/geometry/draco.c
ifneq ($(DRACO_LIBS),)
SHIM_SOURCES += src/gltf/read/geometry/draco_shim.cpp
SHIM_CFLAGS += -DSG_HAVE_DRACO
SHIM_LIBS += $(DRACO_LIBS)
endif

# Without Recast and Detour, or with RECAST_LIBS=, a navigation answers no question.
RECAST_LIBS := $(call if_links_cxx,recastnavigation/Recast.h,-lRecast -lDetour)
SHIM_CALLERS += src/navigation/mesh/navmesh.c
ifneq ($(RECAST_LIBS),)
SHIM_SOURCES += src/navigation/recast/recast.cpp
SHIM_CFLAGS += -DSG_HAVE_RECAST
SHIM_LIBS += $(RECAST_LIBS)
endif

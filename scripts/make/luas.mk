# LuaJIT and Lua 5.5, beside the default Lua. `make test LUA=...` runs the suites on any one.
#   make test-luajit, make test-5.5   the suites and the rock, each Lua in a build of its own
#   make test-luas                    what takes several Luas, and LÖVE

LUA_5_5 = $(or $(shell command -v lua5.5),$(CURDIR)/build/conda/luarocks/bin/lua)
# conda-forge's LuaRocks brings Lua 5.5, which Debian's is too old to know.
DEPS_5_5 = conda:luarocks=3.13
WITH_LUAJIT = LUA=luajit BUILD=$(BUILD)/luajit
WITH_5_5 = LUA=$(LUA_5_5) BUILD=$(BUILD)/5.5
# One way of installing the rock is enough here: `make test-install` tries them all.
ROCK_SPEC := SPEC='spec/install/rock_spec.lua --filter=luarocks.make'

test-luajit:
	@scripts/deps test rock luajit
	@$(MAKE) $(WITH_LUAJIT) suites
	@$(MAKE) $(WITH_LUAJIT) spec $(ROCK_SPEC)

test-5.5:
	@scripts/deps test rock $(DEPS_5_5)
	@$(MAKE) $(WITH_5_5) suites
	@LUAROCKS=$(CURDIR)/build/conda/luarocks/bin/luarocks $(MAKE) $(WITH_5_5) spec $(ROCK_SPEC)

test-luas:
	@scripts/deps test luajit $(DEPS_5_5) $(addprefix debian:,love xvfb xauth libgl1-mesa-dri)
	@$(MAKE) $(WITH_LUAJIT) module
	@$(MAKE) $(WITH_5_5) module
	@SCENEGRAPH_LUA_5_5=$(LUA_5_5) $(MAKE) spec SPEC=spec/luas

# busted needs LuaFileSystem, whose source refuses a Lua that is newer than it.
LFS := build/source/lua-filesystem/src
ifeq ($(LUA_VERSION),5.5)
spec: $(BUILD)/lfs.so
endif

$(BUILD)/lfs.so: $(BUILD)/flags
	@scripts/deps source:lua-filesystem
	$(SHOW) sed 's/NUM <= 504/NUM <= 505/' $(LFS)/lfs.c | \
		$(CC) $(LUA_CFLAGS) -I$(LFS) -O2 -w -fPIC -shared -o $@ -x c -

# The benchmark's rows of this module under LuaJIT are skipped without its headers.
bench-programs: $(if $(filter 5.1,$(LUA_VERSION)),,bench-luajit)

bench-luajit:
	@if $(PKG_CONFIG) --exists luajit; then $(MAKE) $(WITH_LUAJIT) $(BUILD)/luajit/scenegraph.so; fi

run-bench: $(if $(BASE),bench-base-luajit)

bench-base-luajit: bench-base
	@if $(PKG_CONFIG) --exists luajit; then $(MAKE) --silent -C $(BASE_TREE) BASE= LUA=luajit \
		BUILD=build/luajit build/luajit/scenegraph.so || echo "The base has no build for LuaJIT."; fi

.PHONY: test-luajit test-5.5 test-luas bench-luajit bench-base-luajit

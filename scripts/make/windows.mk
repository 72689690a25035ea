# Windows, with MinGW.
#   make windows        scenegraph.dll and the static library, with a Lua and a kit to go with them
#   make test-windows   the manual's examples, the C host and the command, under Wine

ifeq ($(PLATFORM),windows)
$(BUILD)/scenegraph.def: $(LIBRARY)/public
	$(SHOW) { echo EXPORTS; cat $<; } > $@

# A DLL must name the Lua that it calls, which LUA_LIBS does. It exports all of scenegraph.h, and
# holds the compiler's own libraries, which a player does not have.
$(MODULE): $(OBJECTS) $(BUILD)/scenegraph.def $(BUILD)/inputs
	$(SHOW) $(LINK) -shared -static -o $@ $(filter %.o %.def,$^) $(LUA_LIBS) $(LIBS) \
		-Wl,--out-implib,$(BUILD)/scenegraph.dll.a
endif

MINGW := x86_64-w64-mingw32
WINDOWS := $(BUILD)/windows
WINDOWS_KIT := $(abspath $(WINDOWS))/kit
WINDOWS_DEPS := mingw $(KIT_DEPS)
WITH_MINGW := CC=$(MINGW)-gcc AR=$(MINGW)-ar

# The settings for each Lua that Debian has the source of, by its LUA_VERSION.
FOR_WINDOWS = $(WITH_MINGW) $(call with_kit,$(WINDOWS_KIT))
FOR_WINDOWS_5.4 = $(FOR_WINDOWS) BUILD=$(WINDOWS) LUA_CFLAGS= LUA_LIBS=$(WINDOWS_KIT)/bin/lua54.dll
FOR_WINDOWS_5.1 = $(FOR_WINDOWS) BUILD=$(WINDOWS)/luajit LUA=luajit \
	LUA_CFLAGS=-I$(WINDOWS_KIT)/luajit/src LUA_LIBS=$(WINDOWS_KIT)/bin/lua51.dll

windows:
	$(if $(FOR_WINDOWS_$(LUA_VERSION)),,$(error make windows builds for Lua 5.4 or LuaJIT. \
		docs/building.md shows how to build against another Lua))
	@$(MAKE) windows-kit-$(LUA_VERSION)
	@$(MAKE) $(FOR_WINDOWS_$(LUA_VERSION)) all

windows-kit:
	@scripts/deps $(WINDOWS_DEPS)
	@$(MAKE) $(WITH_MINGW) KIT=$(WINDOWS_KIT) kit

windows-kit-5.4: windows-kit $(WINDOWS_KIT)/bin/lua.exe
windows-kit-5.1: windows-kit $(WINDOWS_KIT)/bin/luajit.exe

$(WINDOWS_KIT)/bin/lua.exe:
	@scripts/deps mingw source:lua5.4
	@mkdir -p $(@D) $(WINDOWS_KIT)/include
	@cp $(patsubst %,$(SOURCE)/lua5.4/src/%.h,lua luaconf lualib lauxlib) $(WINDOWS_KIT)/include
	$(SHOW) cd $(SOURCE)/lua5.4/src && \
		$(MINGW)-gcc -O1 -DLUA_BUILD_AS_DLL -shared -o $(@D)/lua54.dll $$(ls *.c | grep -vx 'luac\?\.c') && \
		$(MINGW)-gcc -DLUA_BUILD_AS_DLL -o $@ lua.c $(@D)/lua54.dll

# LuaJIT builds inside its source tree, so it gets a copy, and none of this make's settings.
$(WINDOWS_KIT)/bin/luajit.exe:
	@scripts/deps mingw luajit source:luajit
	@rm -rf $(WINDOWS_KIT)/luajit && mkdir -p $(@D) && cp -R $(SOURCE)/luajit $(WINDOWS_KIT)
	$(SHOW) env -i PATH="$$PATH" make -s -C $(WINDOWS_KIT)/luajit/src HOST_CC=gcc CROSS=$(MINGW)- \
		TARGET_SYS=Windows CCOPT=-O1 CCWARN=-w E=@: amalg
	@cp $(addprefix $(WINDOWS_KIT)/luajit/src/,lua51.dll luajit.exe) $(@D)

test-windows: windows
	@scripts/deps test wine
	@$(MAKE) spec SPEC=spec/windows

.PHONY: windows windows-kit windows-kit-5.4 windows-kit-5.1 test-windows

# Windows, with MinGW.
#   make windows        scenegraph.dll and the static library, with a Lua and a jansson to go with them
#   make test-windows   the manual's examples, the C host and the command, under Wine

ifeq ($(PLATFORM),windows)
$(BUILD)/scenegraph.def: $(LIBRARY)/public
	$(SHOW) { echo EXPORTS; cat $<; } > $@

# A DLL must name the Lua that it calls, which LUA_LIBS does. It exports all of scenegraph.h.
$(MODULE): $(OBJECTS) $(BUILD)/scenegraph.def $(BUILD)/inputs
	$(SHOW) $(LINK) -shared -static-libgcc -o $@ $(filter %.o %.def,$^) $(LUA_LIBS) $(LIBS) \
		-Wl,--out-implib,$(BUILD)/scenegraph.dll.a
endif

MINGW := x86_64-w64-mingw32
WINDOWS := $(BUILD)/windows
# What Debian has no Windows package of, built from its sources.
WINDOWS_KIT := $(abspath $(WINDOWS))/kit
WINDOWS_LUA := $(filter-out %/lua.c %/luac.c,$(wildcard build/source/lua5.4/src/*.c))

FOR_WINDOWS = BUILD=$(WINDOWS) CC=$(MINGW)-gcc AR=$(MINGW)-ar LUA_CFLAGS= EDIT_LIBS= SERVER_LIBS= \
	LIBRARY_CFLAGS=-I$(WINDOWS_KIT)/include LUA_LIBS=$(WINDOWS_KIT)/bin/lua54.dll \
	JANSSON_LIBS=$(WINDOWS_KIT)/lib/libjansson.a

windows:
	@scripts/deps mingw source:lua5.4 source:jansson
	@$(MAKE) windows-kit
	@$(MAKE) $(FOR_WINDOWS) all

windows-kit: $(addprefix $(WINDOWS_KIT)/,bin/lua.exe lib/libjansson.a include/cglm)

$(WINDOWS_KIT)/bin/lua.exe:
	@mkdir -p $(@D) $(WINDOWS_KIT)/include
	@cp $(patsubst %,build/source/lua5.4/src/%.h,lua luaconf lualib lauxlib) $(WINDOWS_KIT)/include
	$(SHOW) $(MINGW)-gcc -O1 -DLUA_BUILD_AS_DLL -shared -o $(@D)/lua54.dll $(WINDOWS_LUA) && \
		$(MINGW)-gcc -DLUA_BUILD_AS_DLL -o $@ build/source/lua5.4/src/lua.c $(@D)/lua54.dll

$(WINDOWS_KIT)/lib/libjansson.a:
	$(SHOW) { CFLAGS= cmake -S build/source/jansson -B $(WINDOWS)/jansson -DCMAKE_BUILD_TYPE=Release \
		-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=$(MINGW)-gcc -DJANSSON_WITHOUT_TESTS=ON \
		-DJANSSON_BUILD_DOCS=OFF -DJANSSON_EXAMPLES=OFF -DCMAKE_INSTALL_PREFIX=$(WINDOWS_KIT) && \
		MAKEFLAGS= cmake --build $(WINDOWS)/jansson --target install; } > $(WINDOWS)/jansson.log 2>&1 \
		|| { cat $(WINDOWS)/jansson.log; exit 1; }

$(WINDOWS_KIT)/include/cglm:
	@mkdir -p $(@D)
	$(SHOW) cp -R $(call package,--variable=includedir cglm)/cglm $@

$(WINDOWS_KIT)/lib/libjansson.a: | $(WINDOWS_KIT)/include/cglm

test-windows: windows
	@scripts/deps test wine
	@$(MAKE) spec SPEC=spec/windows

.PHONY: windows windows-kit test-windows

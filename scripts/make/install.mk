# Installing, and packing the rock.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
INCLUDEDIR ?= $(PREFIX)/include
LIBDIR ?= $(PREFIX)/lib
LUADIR ?= $(PREFIX)/share/lua/$(LUA_VERSION)
MODULEDIR ?= $(PREFIX)/lib/lua/$(LUA_VERSION)
DOCDIR ?= $(PREFIX)/share/doc/scenegraph
LDCONFIG ?= ldconfig

# The command, the viewer's assets and the definitions for editors. The rest of lua/ is built in.
INSTALLED_LUA = $(patsubst lua/%,%,$(shell find lua/scenegraph/compat.lua lua/scenegraph/cli \
	lua/scenegraph/types -type f))

# Where a path is staged, quoted for the shell.
at = $(call quote,$(DESTDIR)$1)
PC_FILE = $(call at,$(LIBDIR)/pkgconfig/scenegraph.pc)
REFRESH_LOADER = $(if $(DESTDIR),,@[ "$$(id -u)" != 0 ] || $(LDCONFIG) || true)

install: install-lua $(if $(MACOS),,install-c)

install-lua: module
	install -d $(call at,$(BINDIR)) $(call at,$(MODULEDIR)/scenegraph) $(call at,$(DOCDIR))
	install -m 644 LICENSE $(call at,$(DOCDIR))
	install -m 755 $(MODULE) $(call at,$(MODULEDIR))
	$(if $(filter posix,$(PLATFORM)),install -m 755 $(EDITOR) $(call at,$(MODULEDIR)/scenegraph))
	@set -e; for file in $(INSTALLED_LUA); do \
		install -d $(call at,$(LUADIR))/$${file%/*}; \
		install -m 644 lua/$$file $(call at,$(LUADIR))/$$file; done
	sed '1s|.*|#!/usr/bin/env $(LUA)|' scripts/scenegraph > $(call at,$(BINDIR)/scenegraph)
	chmod 755 $(call at,$(BINDIR)/scenegraph)

install-c: libraries
	install -d $(call at,$(INCLUDEDIR)) $(call at,$(LIBDIR)/pkgconfig)
	install -m 644 src/scenegraph.h $(call at,$(INCLUDEDIR))
	install -m 644 $(LIBRARY)/libscenegraph.a $(call at,$(LIBDIR))
	install -m 755 $(LIBRARY)/libscenegraph.so.$(VERSION) $(call at,$(LIBDIR))
	ln -sf libscenegraph.so.$(VERSION) $(call at,$(LIBDIR)/$(SONAME))
	ln -sf $(SONAME) $(call at,$(LIBDIR)/libscenegraph.so)
	@printf '%s\n' $(PC_LINES) > $(PC_FILE)
	chmod 644 $(PC_FILE)
	$(REFRESH_LOADER)

# Folders are given from ${prefix} where they can be, so that an installed tree can be moved.
from_prefix = $(subst ^,,$(subst ^$(PREFIX)/,$${prefix}/,^$1))
PC_LINES = $(call quote,prefix=$(PREFIX)) \
	$(call quote,includedir=$(call from_prefix,$(INCLUDEDIR))) \
	$(call quote,libdir=$(call from_prefix,$(LIBDIR))) '' \
	'Name: scenegraph' \
	'Description: Entities, transforms, origins and paths for a C game and its Lua scripts' \
	'Version: $(VERSION)' \
	'Cflags: -I"$${includedir}"' \
	'Libs: -L"$${libdir}" -lscenegraph' \
	'Libs.private: $(JANSSON_LIBS) -lm'

uninstall:
	rm -f $(call at,$(BINDIR)/scenegraph) $(call at,$(INCLUDEDIR)/scenegraph.h) $(PC_FILE) \
		$(call at,$(DOCDIR)/LICENSE)
	rm -f $(foreach name,libscenegraph.a libscenegraph.so $(SONAME) libscenegraph.so.$(VERSION), \
		$(call at,$(LIBDIR)/$(name)))
	rm -rf $(call at,$(MODULEDIR)/scenegraph.so) $(call at,$(MODULEDIR)/scenegraph) \
		$(call at,$(LUADIR)/scenegraph)
	$(REFRESH_LOADER)

# A source rock is a zip of the rockspec and the archive that it names. `luarocks pack` would make
# the same, but only from an absolute URL.
RELEASE := scenegraph-$(VERSION)
ROCKSPEC := $(wildcard rockspec/$(RELEASE)-*.rockspec)
ROCK := $(ROCKSPEC:rockspec/%.rockspec=$(BUILD)/%.src.rock)

rock:
	@scripts/deps rock
	@rm -rf $(ROCK) $(BUILD)/$(RELEASE) && mkdir -p $(BUILD)/$(RELEASE)
	cp -R CMakeLists.txt LICENSE Makefile $(wildcard README.md docs) lua rockspec scripts src $(BUILD)/$(RELEASE)
	cd $(BUILD) && tar -czf $(RELEASE).tar.gz $(RELEASE) && rm -rf $(RELEASE)
	zip -qj $(ROCK) $(ROCKSPEC) $(BUILD)/$(RELEASE).tar.gz

test-install:
	@scripts/deps test rock hosts clang debian:cmake source:jansson
	@$(MAKE) spec SPEC=spec/install

.PHONY: install install-lua install-c uninstall rock test-install

# The live viewer's server, a module of the command's own. Without libmicrohttpd, or with
# SERVER_LIBS=, it is not built, and `view --live` says so.

SERVER_LIBS := $(if $(filter posix,$(PLATFORM)),$(call package,--libs libmicrohttpd))
SERVER_CFLAGS := $(call package,--cflags libmicrohttpd)
SERVER_OBJECTS := $(call objects,$(wildcard src/server/*.c))
SERVER := $(BUILD)/scenegraph/server.so

ifneq ($(SERVER_LIBS),)
module: $(SERVER)
install-lua: install-server
else
module: remove-server
endif

$(SERVER_OBJECTS): OWN_CFLAGS = $(SERVER_CFLAGS)

$(SERVER): $(SERVER_OBJECTS) $(PLATFORM_OBJECTS) $(BUILD)/inputs
	@mkdir -p $(@D)
	$(SHOW) $(LINK_MODULE) -o $@ $(filter %.o,$^) $(SERVER_LIBS)

install-server: $(SERVER)
	install -d $(call at,$(MODULEDIR)/scenegraph)
	install -m 755 $(SERVER) $(call at,$(MODULEDIR)/scenegraph)

remove-server:
	@rm -f $(SERVER)

-include $(SERVER_OBJECTS:.o=.d)

.PHONY: install-server remove-server

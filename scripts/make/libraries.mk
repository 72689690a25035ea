# The C libraries. Each serves hosts with and without Lua, and exports scenegraph.h alone.

LIBRARY := $(BUILD)/lib
libraries: $(LIBRARY)/libscenegraph.a $(LIBRARY)/libscenegraph.so

# Joins objects into one of machine code, where what is hidden can be made local.
MERGE = $(CC) $(CFLAGS) $(EXACT_MATHS) $(LTO) -r -nostdlib \
	$(if $(LTO),$(call if_links,-flinker-output=nolto-rel))
LUA_ENTRY_POINTS := luaopen_scenegraph sg_lua_*

$(LIBRARY)/core.o: $(ENGINE_OBJECTS) $(BUILD)/inputs
	@mkdir -p $(@D)
	$(SHOW) $(MERGE) -o $@ $(filter %.o,$^)
	$(OBJCOPY) --localize-hidden $@

$(LIBRARY)/whole.o: $(OBJECTS) $(BUILD)/inputs
	@mkdir -p $(@D)
	$(SHOW) $(MERGE) -o $@ $(OBJECTS)

# The binding calls the core's hidden functions, so it takes a private copy of the core, which has
# no global state. The linker leaves this member, and so Lua, out of a host that does not use it.
$(LIBRARY)/binding.o: $(LIBRARY)/whole.o
	$(OBJCOPY) --wildcard $(LUA_ENTRY_POINTS:%=--keep-global-symbol='%') $< $@

$(LIBRARY)/libscenegraph.a: $(LIBRARY)/core.o $(LIBRARY)/binding.o
	rm -f $@
	$(AR) rcs $@ $^

# Weak references bind to the host's Lua, and need none in a host that has none.
$(LIBRARY)/weak.o: $(LIBRARY)/whole.o
	$(OBJCOPY) --wildcard --weaken-symbol='lua*' --weaken-symbol='!luaopen_scenegraph' $< $@

$(LIBRARY)/libscenegraph.so.$(VERSION): $(LIBRARY)/weak.o
	$(SHOW) $(LINK) -shared -Wl,-soname,$(SONAME) -o $@ $< $(LIBS)

$(LIBRARY)/libscenegraph.so: $(LIBRARY)/libscenegraph.so.$(VERSION)
	ln -sf $(<F) $(LIBRARY)/$(SONAME)
	ln -sf $(SONAME) $@

.PHONY: libraries

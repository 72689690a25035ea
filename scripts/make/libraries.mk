# The C libraries. Each holds one copy of the core, and serves hosts with and without Lua.

LIBRARY := $(BUILD)/lib
# They are made with GNU objcopy, which macOS lacks. There, CMake builds the static library.
ifeq ($(MACOS),)
libraries: $(LIBRARY)/libscenegraph.a $(if $(filter posix,$(PLATFORM)),$(LIBRARY)/libscenegraph.so)
endif

# The functions that the header declares, one to a line.
$(LIBRARY)/public: src/scenegraph.h
	@mkdir -p $(@D)
	$(SHOW) sed -n '/^SG_API/ { /(/!N; s/^[^(]*[^a-z0-9_(]\([a-z0-9_]*\)(.*/\1/p; }' $^ > $@

# Joins objects into one of machine code.
MERGE = $(CC) $(CFLAGS) $(LINKAGE) $(EXACT_MATHS) $(LTO) -r -nostdlib \
	$(if $(LTO),$(call if_links,-flinker-output=nolto-rel)) $(MERGE_FLAGS_$(PLATFORM))
# MinGW's linker would sort the joined unwind table but not its relocations. That scrambles the table,
# which longjmp reads whenever Lua raises or yields. So each object keeps a table of its own.
MERGE_FLAGS_windows := -Wl,--unique=.pdata

# The static library's references to meshoptimizer and to the shims are weak, so that a host need
# not link them. Each shim is a member of its own, which a host asks for with -u scenegraph_NAME.
# Windows has no dependable weak references, so its static library does without those libraries.
ifeq ($(PLATFORM),posix)
WEAK_CFLAGS := $(SHIM_CFLAGS) -DSG_WEAK_LIBRARIES
SHIM_MEMBERS := $(patsubst %.cpp,$(LIBRARY)/shims/%.o,$(SHIM_SOURCES))
else
WEAK_CFLAGS := -USG_HAVE_MESHOPT
endif
WEAK_SOURCES := src/gltf/read/data/views.c $(SHIM_CALLERS)
WEAK_OBJECTS := $(patsubst %.c,$(LIBRARY)/weak/%.o,$(WEAK_SOURCES))
$(WEAK_OBJECTS): $(LIBRARY)/weak/%.o: %.c $(BUILD)/%.o
	@mkdir -p $(@D)
	$(SHOW) $(COMPILE) $(WEAK_CFLAGS) -c -o $@ $<

$(LIBRARY)/merged/engine.o: $(WEAK_OBJECTS) \
	$(filter-out $(call objects,$(WEAK_SOURCES)) $(SHIM_OBJECTS),$(ENGINE_OBJECTS))
$(LIBRARY)/merged/binding.o: $(BINDING_OBJECTS)
$(LIBRARY)/merged/whole.o: $(OBJECTS)
$(LIBRARY)/merged/%.o: $(BUILD)/inputs
	@mkdir -p $(@D)
	$(SHOW) $(MERGE) -o $@ $(filter %.o,$^)

# The static library has two main members, and the linker leaves the binding, and so Lua, out of a host
# that does not use it. The binding calls the engine's private functions, so they stay global. They
# get a longer name, since a host may use sg_ for names of its own, as one on sokol_gfx does.
$(LIBRARY)/private: $(LIBRARY)/merged/engine.o $(LIBRARY)/merged/binding.o $(LIBRARY)/public
	$(SHOW) $(NM) --extern-only --defined-only $(filter %.o,$^) | sed -n 's/.* \([a-z][[:alnum:]_]*\)$$/\1/p' | \
		grep -vxFf $(LIBRARY)/public | sed 's/.*/& scenegraph_private_&/' > $@

# A name with a dot in it is a static that link-time optimisation has made global.
$(LIBRARY)/engine.o $(LIBRARY)/binding.o: $(LIBRARY)/%: $(LIBRARY)/merged/% $(LIBRARY)/private
	$(SHOW) $(OBJCOPY) --redefine-syms=$(LIBRARY)/private --wildcard --localize-symbol='[!.]*.*' $< $@

$(SHIM_MEMBERS): $(LIBRARY)/shims/%: $(BUILD)/% $(LIBRARY)/private
	@mkdir -p $(@D)
	$(SHOW) $(OBJCOPY) --redefine-syms=$(LIBRARY)/private $< $@

$(LIBRARY)/libscenegraph.a: $(LIBRARY)/engine.o $(LIBRARY)/binding.o $(SHIM_MEMBERS)
	@rm -f $@
	$(SHOW) $(AR) rcs $@ $^

# Weak references bind to the host's Lua, and need none in a host that has none.
$(LIBRARY)/weak.o: $(LIBRARY)/merged/whole.o
	$(SHOW) $(OBJCOPY) --wildcard --weaken-symbol='lua*' --weaken-symbol='!luaopen_scenegraph' $< $@

$(LIBRARY)/libscenegraph.so.$(VERSION): $(LIBRARY)/weak.o
	$(SHOW) $(LINK) -shared $(EXPORTS) -Wl,-soname,$(SONAME) -o $@ $< $(LIBS)

$(LIBRARY)/libscenegraph.so: $(LIBRARY)/libscenegraph.so.$(VERSION)
	ln -sf $(<F) $(LIBRARY)/$(SONAME)
	ln -sf $(SONAME) $@

.PHONY: libraries

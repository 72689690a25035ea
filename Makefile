# make               the Lua module and the C libraries; installs nothing
# make demo          set up, build, and play an example
# make test          set up, build, and run the Check and busted suites
# make install       honours PREFIX and DESTDIR
# docs/building.md lists the other targets. All output goes under $(BUILD).

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)
NM ?= $(shell $(CC) -print-prog-name=nm)
VERSION := $(shell sed -n 's/.*define SG_VERSION "\(.*\)"/\1/p' src/scenegraph.h)
# This number changes only when a host that was linked with an earlier release would stop working.
SONAME := libscenegraph.so.1

# Starts a recipe line, to show its target in place of a long command. V=1 shows the command.
BRIEF := $(if $(V)$(findstring s,$(firstword -$(MAKEFLAGS))),,yes)
SHOW = $(if $(BRIEF),@echo 'Making $@';)

all: module libraries

# The system that the compiler builds for, and its folder of src/platform. MinGW's triple ends in
# mingw32 under gcc, and in windows-gnu under clang.
TRIPLE := $(shell $(CC) -dumpmachine 2>/dev/null)
PLATFORM := $(if $(findstring mingw,$(TRIPLE))$(findstring windows-gnu,$(TRIPLE)),windows,posix)
MACOS := $(findstring darwin,$(TRIPLE))$(findstring macos,$(TRIPLE))

include scripts/make/probe.mk

# Calls between our files are direct, and can be inlined. On Windows, gcc keeps AVX registers on a
# stack that it has not aligned for them (its bug 54412), so the assembler must not rely on that.
COMMA := ,
ifeq ($(PLATFORM),windows)
LINKAGE := $(if $(findstring mingw,$(TRIPLE)),-Wa$(COMMA)-muse-unaligned-vector-move)
else ifneq ($(MACOS),)
LINKAGE := -fPIC -fvisibility=hidden
else
LINKAGE := -fPIC -fno-plt -fvisibility=hidden -fno-semantic-interposition
endif

# These follow CFLAGS, so that they hold whatever the caller passes. Contraction or fast maths
# would let a kernel and a read round differently, and let NaN through the checks.
EXACT_MATHS := -fno-fast-math -ffp-contract=off -fno-math-errno
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes
SG_CFLAGS := -std=c11 $(LINKAGE) $(EXACT_MATHS) $(WARNINGS)
# MinGW's sqrt rounds twice, and an unoptimised build would call it in place of the instruction.
ifeq ($(PLATFORM),windows)
SG_CFLAGS += -Dsqrt=__builtin_sqrt
endif
INCLUDES = -Isrc $(CPPFLAGS) $(LUA_CFLAGS) $(LIBRARY_CFLAGS) $(EDIT_CFLAGS) $(MESHOPT_CFLAGS)
COMPILE = $(CC) $(INCLUDES) $(CFLAGS) $(SG_CFLAGS) $(LTO)
LINK = $(CC) $(CFLAGS) $(LINKAGE) $(EXACT_MATHS) $(LTO) $(LDFLAGS)
EXPORTS := -Wl,--version-script=scripts/make/exports.map
# No liblua: the interpreter that loads a module supplies it. Apple's linker must be told so.
LINK_MODULE = $(LINK) -shared $(if $(MACOS),-undefined dynamic_lookup,$(EXPORTS))
CXX_LIBS = $(if $(MACOS),-lc++,-lstdc++)
LIBS = $(JANSSON_LIBS) $(MESHOPT_LIBS) $(SHIM_LIBS) $(if $(SHIM_SOURCES),$(CXX_LIBS)) -lm
# The C compiler's driver builds the C++ shims too, so that the two always match.
COMPILE_SHIM = $(CC) $(INCLUDES) $(SHIM_CFLAGS) $(CFLAGS) -std=c++17 $(LINKAGE) $(EXACT_MATHS) \
	$(filter-out %-prototypes,$(WARNINGS)) -fno-lto

sources_under = $(sort $(shell find $1 -name '*.c'))
CORE_SOURCES := $(call sources_under,src/maths src/core)
PLATFORM_SOURCES := $(wildcard src/platform/*.c src/platform/$(PLATFORM)/*.c)
ENGINE_SOURCES := $(PLATFORM_SOURCES) $(filter-out \
	src/platform/% src/lua/% src/lineedit/% src/server/%,$(call sources_under,src))
BINDING_SOURCES := $(call sources_under,src/lua)
EDITOR_SOURCES := $(wildcard src/lineedit/*.c)
BUILT_IN_LUA := $(sort $(filter-out %.d.lua,$(wildcard \
	lua/scenegraph/compat.lua lua/scenegraph/runtime/*.lua)))

objects = $(patsubst %.c,$(BUILD)/%.o,$1)
CORE_OBJECTS := $(call objects,$(CORE_SOURCES))
PLATFORM_OBJECTS := $(call objects,$(PLATFORM_SOURCES))
SHIM_OBJECTS := $(patsubst %.cpp,$(BUILD)/%.o,$(SHIM_SOURCES))
# All that works without Lua.
ENGINE_OBJECTS := $(call objects,$(ENGINE_SOURCES)) $(SHIM_OBJECTS)
BINDING_OBJECTS := $(call objects,$(BINDING_SOURCES)) $(BUILD)/scripts.o
OBJECTS := $(ENGINE_OBJECTS) $(BINDING_OBJECTS)
EDITOR_OBJECTS := $(call objects,$(EDITOR_SOURCES))

EDITOR := $(BUILD)/scenegraph/lineedit.so

# scripts/make/windows.mk has the module's rule for Windows, where there is no line editor.
ifeq ($(PLATFORM),windows)
MODULE := $(BUILD)/scenegraph.dll
module: $(MODULE)
else
MODULE := $(BUILD)/scenegraph.so
module: $(MODULE) $(EDITOR)
endif

$(BUILD)/scenegraph.so: $(OBJECTS) $(BUILD)/inputs
	$(SHOW) $(LINK_MODULE) -o $@ $(OBJECTS) $(LIBS)

$(EDITOR): $(EDITOR_OBJECTS) $(BUILD)/inputs
	@mkdir -p $(@D)
	$(SHOW) $(LINK_MODULE) -o $@ $(EDITOR_OBJECTS) $(EDIT_LIBS)

$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(SHOW) $(COMPILE) $(OWN_CFLAGS) -MMD -MP -c -o $@ $<

$(SHIM_OBJECTS): $(BUILD)/%.o: %.cpp $(BUILD)/flags
	@mkdir -p $(@D)
	$(SHOW) $(COMPILE_SHIM) -MMD -MP -c -o $@ $<

$(call objects,$(SHIM_CALLERS)): OWN_CFLAGS = $(SHIM_CFLAGS)
$(call objects,$(SHIM_CALLERS)) $(SHIM_OBJECTS): $(BUILD)/shim-flags

$(BUILD)/scripts.c: scripts/embed.lua $(BUILT_IN_LUA) $(BUILD)/inputs
	$(SHOW) $(LUA) $(filter %.lua,$^) > $@

$(BUILD)/scripts.o: $(BUILD)/scripts.c $(BUILD)/flags
	$(SHOW) $(COMPILE) -MMD -MP -c -o $@ $<

# Rewrites the target only when the text differs, so that new flags or a deleted file rebuild.
quote = '$(subst ','\'',$1)'
record = @mkdir -p $(@D); echo $(call quote,$1) | cmp -s - $@ || echo $(call quote,$1) > $@

$(BUILD)/flags: FORCE
	$(call record,$(COMPILE))

$(BUILD)/shim-flags: FORCE
	$(call record,$(SHIM_CFLAGS))

$(BUILD)/inputs: FORCE
	$(call record,$(LINK_MODULE) $(LIBS) $(EDIT_LIBS) $(OBJECTS) $(EDITOR_OBJECTS) $(BUILT_IN_LUA))

clean:
	rm -rf $(BUILD)

include $(filter-out %/probe.mk,$(sort $(wildcard scripts/make/*.mk)))
-include $(OBJECTS:.o=.d) $(EDITOR_OBJECTS:.o=.d)

MAKEFLAGS += --no-print-directory --no-builtin-rules
.DELETE_ON_ERROR:
.PHONY: all module clean FORCE

BUILD ?= build
LUA ?= lua5.4
CFLAGS ?= -O2 -g
LUA_CFLAGS ?= $(shell pkg-config --cflags lua5.4)

# Contraction would let a kernel and a read round differently.
SG_CFLAGS := -std=c11 -ffp-contract=off -fno-math-errno -fPIC -fno-plt -fvisibility=hidden -Isrc \
	-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes

SOURCES := $(wildcard src/maths/*.c src/core/*.c src/gltf/*.c src/lua/*.c src/lua/*/*.c)
SCRIPTS := $(filter-out %.d.lua,$(wildcard lua/scenegraph/runtime/*.lua lua/scenegraph/files/*.lua))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/scripts.o

all: $(BUILD)/scenegraph.so

$(BUILD)/scenegraph.so: $(OBJECTS)
	$(CC) -shared $(CFLAGS) $(LDFLAGS) -o $@ $^ -ljansson -lm

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(SG_CFLAGS) $(LUA_CFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/scripts.c: scripts/embed.lua $(SCRIPTS)
	@mkdir -p $(@D)
	$(LUA) $^ > $@

$(BUILD)/scripts.o: $(BUILD)/scripts.c
	$(CC) $(SG_CFLAGS) $(LUA_CFLAGS) $(CFLAGS) -c -o $@ $<

.DELETE_ON_ERROR:
-include $(OBJECTS:.o=.d)

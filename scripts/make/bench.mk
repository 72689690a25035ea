# The benchmark. docs/building.md lists its settings.
#   make bench ONLY=update,find SIZE=20000   some rows, on a smaller world
#   make bench BASE=main                     also against that revision
#   make bench PUBLISH=1                     all of it, and some into docs/performance.md

BENCH := $(BUILD)/bench
BENCH_LOOPS := $(addprefix scripts/bench/native/,module.c rows.c matrices.c)

# A peer that cannot be installed is reported as skipped. BENCH_DEPS has more jobs for scripts/deps.
bench:
	@scripts/deps build
	-@scripts/deps bench npm $(BENCH_DEPS)
	@$(MAKE) run-bench

# The peers are compiled as their users would: with CFLAGS, and without our rules for exact maths.
$(BENCH)/bench_native.so: $(BENCH_LOOPS) scripts/bench/native/loop.h $(BUILD)/flags
	@mkdir -p $(@D)
	$(SHOW) $(CC) $(INCLUDES) $(CFLAGS) $(WARNINGS) $(LDFLAGS) -fPIC -shared -o $@ $(BENCH_LOOPS) -lm

$(BENCH)/memory: scripts/bench/native/memory.c $(ENGINE_OBJECTS)
	@mkdir -p $(@D)
	$(SHOW) $(COMPILE) $(LDFLAGS) -o $@ $^ $(LIBS)

# The C or C++ in scripts/bench/native/NAME/ is the Lua module bench_NAME. It is built with
# BENCH_CFLAGS_NAME and BENCH_LIBS_NAME, and left out where those libraries are missing.
BENCH_PEERS := $(patsubst scripts/bench/native/%/,%,$(wildcard scripts/bench/native/*/))
peer_files = $(wildcard scripts/bench/native/$1/*)
peer_is_installed = $(call if_links,-lm $(BENCH_LIBS_$1))
PEER_COMPILER = $(if $(filter %.cpp,$^),$(CXX) -Wall -Wextra,$(CC) $(WARNINGS))

.SECONDEXPANSION:
$(BENCH_PEERS:%=$(BENCH)/bench_%.so): $(BENCH)/bench_%.so: $$(call peer_files,$$*) $(BUILD)/flags
	@mkdir -p $(@D)
	$(if $(call peer_is_installed,$*),$(SHOW) $(PEER_COMPILER) $(INCLUDES) $(BENCH_CFLAGS_$*) \
		$(CFLAGS) $(LDFLAGS) -fPIC -shared -o $@ $(filter %.c %.cpp,$^) $(BENCH_LIBS_$*) -lm)

bench-programs: $(MODULE) $(BENCH)/bench_native.so $(BENCH)/memory \
	$(BENCH_PEERS:%=$(BENCH)/bench_%.so)

# The base commit is unpacked, and built by its own Makefile with this build's flags.
BASE_COMMIT = $(if $(BASE),$(or \
	$(shell git rev-parse --quiet --verify $(call quote,$(BASE)^{commit}) 2>/dev/null), \
	$(error BASE=$(BASE) is not a commit in this clone. If the clone is shallow, \
		`git fetch --unshallow` brings the rest of the history)))
BASE_TREE = $(BENCH)/base/$(BASE_COMMIT)

bench-base:
	@test -d $(BASE_TREE) || { mkdir -p $(BASE_TREE).part && \
		git archive $(BASE_COMMIT) | tar -x -C $(BASE_TREE).part && mv $(BASE_TREE).part $(BASE_TREE); }
	@$(MAKE) --silent -C $(BASE_TREE) BUILD=build BASE= build/scenegraph.so build/bench/memory

run-bench: $(if $(BASE),bench-base) bench-programs
	@BENCH_BUILD=$(BUILD) BENCH_BASE=$(BASE_COMMIT) BENCH_BASE_BUILD=$(BASE_TREE)/build \
		BENCH_ROWS='$(sort $(wildcard scripts/bench/rows/*.lua))' CC='$(CC)' CFLAGS='$(CFLAGS)' \
		$(LUA) scripts/bench/run.lua

.PHONY: bench run-bench bench-programs bench-base

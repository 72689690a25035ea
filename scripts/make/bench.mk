# The benchmark. docs/performance.md describes it.
#   make bench ONLY=update,find SIZE=20000   some rows, on a smaller world
#   make bench PUBLISH=1                     all of it, into docs/performance.md

BENCH := $(BUILD)/bench
BENCH_LOOPS := $(addprefix scripts/bench/native/,module.c rows.c matrices.c)

# A peer that cannot be installed is reported as skipped.
bench:
	@scripts/deps build
	-@scripts/deps bench npm
	@$(MAKE) run-bench

# The peers are compiled as their users would: with CFLAGS, and without our rules for exact maths.
$(BENCH)/bench_native.so: $(BENCH_LOOPS) scripts/bench/native/loop.h $(BUILD)/flags
	@mkdir -p $(@D)
	$(CC) $(INCLUDES) $(CFLAGS) $(WARNINGS) $(LDFLAGS) -fPIC -shared -o $@ $(BENCH_LOOPS) -lm

$(BENCH)/memory: scripts/bench/native/memory.c $(CORE_OBJECTS)
	@mkdir -p $(@D)
	$(COMPILE) $(LDFLAGS) -o $@ $^ -lm

run-bench: $(MODULE) $(BENCH)/bench_native.so $(BENCH)/memory
	@BENCH_OUTPUT=$(BENCH) CC='$(CC)' CFLAGS='$(CFLAGS)' \
		LUA_PATH='scripts/bench/?.lua' LUA_PATH_5_4='scripts/bench/?.lua' \
		LUA_CPATH_5_4='$(BUILD)/?.so;$(BENCH)/?.so' $(LUA) scripts/bench/run.lua

.PHONY: bench run-bench

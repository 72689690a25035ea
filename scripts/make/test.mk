# The test suites.
#   make check SUITE=paths               one Check suite
#   make spec SPEC=spec/api/world        some specs, or any other arguments for busted
#   make sanitize [SUITE=] [SPEC=]       the same under ASan and UBSan, on every kernel

# A target that needs packages calls scripts/deps and then a new make, which probes afresh.
test:
	@scripts/deps test $(if $(filter 5.1,$(LUA_VERSION)),luajit)
	@$(MAKE) suites

suites: check spec

CHECK_SOURCES := $(filter-out tests/fuzz/% tests/programs/%,$(wildcard tests/*.c tests/*/*.c))
CHECK_OBJECTS := $(call objects,$(CHECK_SOURCES))
CHECK_CFLAGS = -Itests $(call package,--cflags check) -Wno-gnu-zero-variadic-macro-arguments
CHECK := $(BUILD)/check

# Check's macros are large, and the tests gain nothing from being optimised.
$(CHECK_OBJECTS): $(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(SHOW) $(COMPILE) $(CHECK_CFLAGS) -O0 -fno-lto -MMD -MP -c -o $@ $<

$(CHECK): $(CHECK_OBJECTS) $(OBJECTS) $(BUILD)/inputs
	$(SHOW) $(LINK) -o $@ $(filter %.o,$^) $(call package,--libs check) $(LUA_LIBS) $(LIBS) -pthread

check: $(CHECK)
	$(if $(SUITE),CK_RUN_SUITE=$(SUITE)) $(CHECK)

# Runs Lua on this build's module and this checkout's files.
LUA_ENVIRONMENT = SCENEGRAPH_BUILD=$(BUILD) SCENEGRAPH_LUA=$(LUA) \
	LUA_PATH$(LUA_SUFFIX)='$(CURDIR)/lua/?.lua;$(CURDIR)/lua/?/init.lua$(BUSTED_PATH)' \
	LUA_CPATH$(LUA_SUFFIX)='$(abspath $(BUILD))/?.so$(BUSTED_CPATH)'
RUN_LUA = $(LUA_ENVIRONMENT) $(if $(PRELOAD),LD_PRELOAD=$(PRELOAD)) $(LUA)
# Debian's busted starts Lua 5.1 when left to itself.
BUSTED = $(RUN_LUA) $(BUSTED_SCRIPT) --ignore-lua

spec: module
	$(BUSTED) $(SPEC)

# The kernels that this processor runs.
KERNELS = $(shell for kernel in avx512 avx2 portable; do SCENEGRAPH_KERNEL=$$kernel \
	$(RUN_LUA) -e 'require("scenegraph").world()' 2>/dev/null && echo $$kernel; done)

# Naming only a suite, or only specs, leaves the other kind out.
CHOSEN = $(or $(strip $(if $(SUITE),check) $(if $(SPEC),spec)),check spec)

# The best kernel runs everything. The Check suites that test kernels go through them all by
# themselves, so the others run only what is named, or else the specs of bulk updates.
on-every-kernel: module $(if $(filter check,$(CHOSEN)),$(CHECK))
	@$(MAKE) $(CHOSEN)
	@set -e; for kernel in $(wordlist 2,9,$(KERNELS)); do echo "Kernel: $$kernel"; \
		SCENEGRAPH_KERNEL=$$kernel $(MAKE) $(if $(SUITE)$(SPEC),$(CHOSEN),spec SPEC="spec/api/entity spec/api/world"); done

# The interpreter is not instrumented, so ASan is preloaded; nodelete keeps names in leak reports.
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
SANITIZED = UBSAN_OPTIONS=print_stacktrace=1 CK_TIMEOUT_MULTIPLIER=5 \
	$(MAKE) BUILD=$(BUILD)/sanitize CC=gcc LTO= LDFLAGS=-Wl,-z,nodelete \
	CFLAGS='-O1 -g -fno-omit-frame-pointer $(SANITIZERS)' \
	PRELOAD=$$(gcc -print-file-name=libasan.so)

sanitize:
	@scripts/deps test
	+@$(SANITIZED) on-every-kernel

-include $(CHECK_OBJECTS:.o=.d)
.PHONY: test suites check spec on-every-kernel sanitize

# libFuzzer on the parsers, under ASan and UBSan.
#   make fuzz [FUZZ_TARGETS=glb] [FUZZ_SECONDS=600] [FUZZ_MEGABYTES=1024]
# Each target keeps its corpus, and any finding, in $(BUILD)/fuzz/runs/TARGET.
#
# tests/fuzz/NAME.c is the target NAME. Beside it, NAME_seeds.lua may write seeds into the folder
# that is its argument, and NAME.dict may give words. files.c serves each of FUZZ_FILE_TARGETS,
# whose cases are in files.lua and whose seeds are in seeds.lua.

FUZZ_FILE_TARGETS += glb accessors geometry draco extras
FUZZ_OWN_TARGETS := $(filter-out files,$(basename $(notdir $(wildcard tests/fuzz/*.c))))
FUZZ_TARGETS = $(FUZZ_OWN_TARGETS) $(FUZZ_FILE_TARGETS)
FUZZ_SECONDS := 60
FUZZ_MEGABYTES := 1024

fuzz:
	@scripts/deps test clang
	@$(MAKE) $(addprefix fuzz-seeds/,$(FUZZ_TARGETS))
	@$(MAKE) $(addprefix fuzz-run/,$(FUZZ_TARGETS)) BUILD=$(BUILD)/fuzz CC=clang LTO= \
		CFLAGS='-O1 -g -fsanitize=fuzzer-no-link $(SANITIZERS)'

fuzz-seeds/%: module
	@mkdir -p $(BUILD)/fuzz/runs/$*/corpus
	$(if $(FUZZ_SEEDER),$(RUN_LUA) $(FUZZ_SEEDER) $(BUILD)/fuzz/runs/$*/corpus)

FUZZ_SEEDER = $(or $(wildcard tests/fuzz/$*_seeds.lua), \
	$(if $(filter $*,paths $(FUZZ_FILE_TARGETS)),tests/fuzz/seeds.lua $*))
FUZZ_WORDS = $(CURDIR)/$(firstword $(wildcard tests/fuzz/$*.dict) tests/fuzz/gltf.dict)

# The shims are C++, which has a part of UBSan to itself.
FUZZER := -fsanitize=fuzzer -fsanitize-link-c++-runtime

# FUZZ_WITH_NAME has any more sources, flags and libraries.
$(BUILD)/fuzzer-%: tests/fuzz/%.c tests/fuzz/fuzz.h $(OBJECTS)
	$(COMPILE) $(FUZZER) -DFUZZ_FOLDER='"$(CURDIR)/tests/fuzz"' \
		-o $@ $(filter-out %.h,$^) $(FUZZ_WITH_$*) $(LUA_LIBS) $(LIBS)

$(BUILD)/fuzzer-%: tests/fuzz/files.c tests/fuzz/fuzz.h $(OBJECTS)
	$(COMPILE) $(FUZZER) -DTARGET='"$*"' -DSCRIPT='"$(CURDIR)/tests/fuzz/files.lua"' \
		-o $@ $(filter-out %.h,$^) $(LUA_LIBS) $(LIBS)

# Each input is written to a file, so the targets run in memory where the system offers that.
# ASan's quarantine counts towards the cap, so it is kept small. Leaks are looked for once, at the
# end: with Lua's garbage about, libFuzzer would look after every input.
fuzz-run/%: $(BUILD)/fuzzer-% FORCE
	scratch=$$(mktemp -d $(if $(wildcard /dev/shm),-p /dev/shm)) && trap 'rm -rf "$$scratch"' EXIT && \
		cd "$$scratch" && ASAN_OPTIONS=quarantine_size_mb=64 $(abspath $<) \
		$(abspath $(BUILD))/runs/$*/corpus -artifact_prefix=$(abspath $(BUILD))/runs/$*/ \
		-dict=$(FUZZ_WORDS) -max_total_time=$(FUZZ_SECONDS) -timeout=20 \
		-rss_limit_mb=$(FUZZ_MEGABYTES) -verbosity=0 -print_funcs=0 -detect_leaks=0 -print_final_stats=1

.PRECIOUS: $(BUILD)/fuzzer-%
.PHONY: fuzz

# libFuzzer on the parsers, under ASan and UBSan.
#   make fuzz [FUZZ_TARGETS=glb] [FUZZ_SECONDS=600] [FUZZ_MEGABYTES=1024]
# Each target keeps its corpus, and any finding, in $(BUILD)/fuzz/runs/TARGET.

FUZZ_TARGETS := paths glb accessors extras
FUZZ_SECONDS := 60
FUZZ_MEGABYTES := 1024

fuzz:
	@scripts/deps test clang
	@$(MAKE) $(addprefix fuzz-seeds/,$(FUZZ_TARGETS))
	@$(MAKE) $(addprefix fuzz-run/,$(FUZZ_TARGETS)) BUILD=$(BUILD)/fuzz CC=clang LTO= \
		CFLAGS='-O1 -g -fsanitize=fuzzer-no-link $(SANITIZERS)'

fuzz-seeds/%: module
	@mkdir -p $(BUILD)/fuzz/runs/$*/corpus
	$(RUN_LUA) tests/fuzz/seeds.lua $* $(BUILD)/fuzz/runs/$*/corpus

$(BUILD)/fuzzer-paths: tests/fuzz/paths.c tests/fuzz/fuzz.h $(CORE_OBJECTS)
	$(COMPILE) -fsanitize=fuzzer -o $@ $(filter-out %.h,$^) -lm

$(BUILD)/fuzzer-%: tests/fuzz/files.c tests/fuzz/fuzz.h $(OBJECTS)
	$(COMPILE) -fsanitize=fuzzer -DTARGET='"$*"' -DSCRIPT='"$(CURDIR)/tests/fuzz/files.lua"' \
		-o $@ $(filter-out %.h,$^) $(LUA_LIBS) $(LIBS)

# Each input is written to a file, so the targets run in memory where the system offers that.
# ASan's quarantine counts towards the cap, so it is kept small. Leaks are looked for once, at the
# end: with Lua's garbage about, libFuzzer would look after every input.
fuzz-run/%: $(BUILD)/fuzzer-% FORCE
	scratch=$$(mktemp -d $(if $(wildcard /dev/shm),-p /dev/shm)) && trap 'rm -rf "$$scratch"' EXIT && \
		cd "$$scratch" && ASAN_OPTIONS=quarantine_size_mb=64 $(abspath $<) \
		$(abspath $(BUILD))/runs/$*/corpus -artifact_prefix=$(abspath $(BUILD))/runs/$*/ \
		-dict=$(CURDIR)/tests/fuzz/gltf.dict -max_total_time=$(FUZZ_SECONDS) -timeout=20 \
		-rss_limit_mb=$(FUZZ_MEGABYTES) -verbosity=0 -print_funcs=0 -detect_leaks=0 -print_final_stats=1

.PRECIOUS: $(BUILD)/fuzzer-%
.PHONY: fuzz

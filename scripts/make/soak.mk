# The checks that need a build of their own.
#   make soak [SUITE=] [SEED=]   the long form of the random tests, under ASan and UBSan
#   make test-threads            two Lua states at once, under ThreadSanitizer

SOAK_SUITES := random_calls random_script bad_arguments interruptions exhaustion lifetimes \
	waits rewinding watchers random_play space_edits space_shapes space_surfaces space_tree \
	shape_casts navigation_changes navigation_walks
SOAK_SPECS := spec/gltf/streaming_spec.lua $(wildcard spec/api/character/random_*_spec.lua)

soak:
	@scripts/deps test
	+@set -e; for suite in $(or $(SUITE),$(SOAK_SUITES)); do \
		$(SANITIZED) check SUITE=$$suite SOAK=1 CK_TIMEOUT_MULTIPLIER=0; done
	$(if $(SUITE),,@SOAK=1 $(MAKE) spec SPEC='$(SOAK_SPECS)')

# ThreadSanitizer's fixed address ranges can clash with a randomised layout.
test-threads:
	@scripts/deps test
	@$(MAKE) BUILD=$(BUILD)/threads CC=gcc LTO= CFLAGS='-O0 -g -fsanitize=thread' \
		$(BUILD)/threads/check
	TSAN_OPTIONS=halt_on_error=1 CK_RUN_SUITE=threads $(BUILD)/threads/check

.PHONY: soak test-threads

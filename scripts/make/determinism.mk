# The same game on every machine.
#   make lint-maths         no object calls an inexact function of the C library
#   make test-determinism   this build against clang's, one for aarch64 and one for WebAssembly
# `make test-windows` plays the same games under Wine, on the build that it makes anyway.

# What IEEE 754 lets each C library round in its own way. src/maths/elementary.h has ours.
INEXACT := a?(sin|cos|tan)h?|sincos|atan2|c?exp|exp(2|10|m1)|log(2|10|1p)?|pow|cbrt|hypot|erfc?|[lt]gamma

# It reads the linked module, since an object that awaits link-time optimisation hides these calls.
lint-maths: $(MODULE)
	@$(NM) --dynamic --undefined-only $< > $(BUILD)/imports
	@! grep -E ' _*($(INEXACT))[fl]?(_finite)?(@|$$)' $(BUILD)/imports || \
		{ echo "These differ between machines: use maths/elementary.h"; exit 1; }

# The scene's hash is pinned, since no release may change it. The game's is compared between builds.
PLAYERS := $(BUILD)/players
PLAYER_SUPPORT := $(wildcard $(patsubst %,tests/support/%.[ch],kernels random scripted_scene))
# The library has a copy of the engine that link-time optimisation has been through already.
PLAYER_ENGINE := $(if $(LTO),$(BUILD)/lib/merged/engine.o $(SHIM_OBJECTS),$(ENGINE_OBJECTS))

$(PLAYERS)/scene: tests/programs/determinism.c
$(PLAYERS)/game: $(wildcard tests/programs/game/*.[ch])
$(PLAYERS)/scene $(PLAYERS)/game: $(PLAYER_SUPPORT) $(PLAYER_ENGINE)
	@mkdir -p $(@D)
	$(SHOW) $(COMPILE) -O0 -fno-lto -Itests $(LDFLAGS) -o $@ $(filter-out %.h,$^) $(LIBS)

$(PLAYERS)/transcript: $(PLAYERS)/scene $(PLAYERS)/game FORCE
	$(EMULATOR) $(PLAYERS)/scene
	$(EMULATOR) $(PLAYERS)/game > $@

# The settings of the other builds. On aarch64 the compiler has fused multiply-adds to misuse, which
# gcc counts among its expensive optimisations. WebAssembly has none, and is spared the optimiser.
SAME := $(BUILD)/same
SAME_clang := CC=clang CFLAGS=-O1
SAME_aarch64 = CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar LDFLAGS=-static \
	CFLAGS='-O1 -fexpensive-optimizations' EMULATOR=qemu-aarch64 $(call with_kit,$(SAME)/aarch64/kit)
SAME_wasm = CC='clang --target=wasm32-wasi' AR=llvm-ar CFLAGS='-O0 -fno-exceptions' LINKAGE= \
	CPPFLAGS='-include tests/programs/wasi/missing.h' CXX_LIBS='-lc++ -lc++abi' \
	LDFLAGS='-Wl,-z,stack-size=1048576,--stack-first -lwasi-emulated-getpid' \
	EMULATOR='node --no-warnings tests/programs/wasi/run.js' $(call with_kit,$(SAME)/wasm/kit)
make_same = $(MAKE) BUILD=$(SAME)/$1 LTO= $(SAME_$1) MESHOPT_LIBS= DRACO_LIBS=

test-determinism:
	@scripts/deps test clang cross wasm $(KIT_DEPS)
	@$(MAKE) same-on-clang same-on-aarch64 same-on-wasm

same-on-aarch64: kit-for-aarch64
same-on-wasm: kit-for-wasm
kit-for-aarch64 kit-for-wasm: kit-for-%:
	+@$(call make_same,$*) $(patsubst %,$(SAME)/$*/kit/lib/lib%.a,jansson recast)

same-on-%: $(PLAYERS)/transcript
	+@$(call make_same,$*) $(SAME)/$*/players/transcript
	diff $< $(SAME)/$*/players/transcript

# spec/windows compares against this.
test-windows: native-transcript
native-transcript:
	@scripts/deps test
	@$(MAKE) $(PLAYERS)/transcript

.PHONY: lint-maths test-determinism native-transcript kit-for-aarch64 kit-for-wasm

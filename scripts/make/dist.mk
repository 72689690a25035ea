# The modules that a game in LÖVE gives to its players. docs/shipping.md says how.
#   make dist        $(BUILD)/dist/linux, windows and macos; dist-linux and so on make one
#   make test-dist   checks all three, and runs the two that can be run here

DIST := $(BUILD)/dist
# Zig is a C and C++ compiler that has the headers of old Linux systems and of macOS.
ZIG_DEPS := conda:zig=0.15.2
ZIG_PREFIX := $(CURDIR)/build/conda/zig
ZIG := $(ZIG_PREFIX)/bin/zig
LIPO ?= $(shell command -v llvm-lipo || ls /usr/lib/llvm-*/bin/llvm-lipo | tail -n 1)
MACOS_ARCHITECTURES ?= aarch64 x86_64

LINUX_TARGET := x86_64-linux-gnu.2.27
MACOS_TARGETS := $(MACOS_ARCHITECTURES:%=%-macos.11.0)
LINUX_MODULE := $(BUILD)/zig/$(LINUX_TARGET)/scenegraph.so
MACOS_MODULES := $(MACOS_TARGETS:%=$(BUILD)/zig/%/scenegraph.so)

# `zig c++` compiles C too. Zig turns AVX-512's widest registers off unless it is told, and
# checks for undefined behaviour in an unoptimised build.
with_zig = CC='$(ZIG) c++ -target $1 $(if $(filter x86_64%,$1),-mevex512) -fno-sanitize=undefined' \
	AR='$(ZIG) ar' CFLAGS=$(call quote,$(CFLAGS) -g0) LDFLAGS=-s LUA=luajit LTO=

$(LINUX_MODULE) $(MACOS_MODULES): export ZIG_GLOBAL_CACHE_DIR := $(CURDIR)/build/zig-cache
$(LINUX_MODULE) $(MACOS_MODULES): export ZIG_LOCAL_CACHE_DIR := $(CURDIR)/build/zig-cache
$(LINUX_MODULE) $(MACOS_MODULES): $(BUILD)/zig/%/scenegraph.so: FORCE
	@scripts/deps build luajit $(KIT_DEPS) $(ZIG_DEPS)
	@$(MAKE) $(call with_zig,$*) BUILD=$(@D) kit
	@$(MAKE) $(call with_zig,$*) BUILD=$(@D) $(call with_kit,$(@D)/kit) module

# Starts the folder $1 afresh, with the licences of all that every module holds, and those of $2.
# Each is given as NAME:FILE.
LICENCES = scenegraph:LICENSE cglm:/usr/share/doc/libcglm-dev/copyright \
	jansson:$(SOURCE)/jansson/LICENSE meshoptimizer:$(SOURCE)/meshoptimizer/LICENSE.md \
	Draco:$(SOURCE)/draco/LICENSE Recast-and-Detour:$(SOURCE)/recastnavigation/License.txt
ZIG_LICENCES := libc++:$(ZIG_PREFIX)/lib/zig/libcxx/LICENSE.TXT
MINGW_LICENCES := MinGW-w64:/usr/share/doc/mingw-w64-common/copyright
start_folder = @rm -rf $1 && mkdir -p $1/licences && for licence in $(LICENCES) $2; do \
	cp "$${licence$(HASH)*:}" $1/licences/$${licence%%:*}.txt || exit; done

dist: dist-linux dist-windows dist-macos

dist-linux: $(LINUX_MODULE)
	$(call start_folder,$(DIST)/linux,$(ZIG_LICENCES))
	cp $< $(DIST)/linux

dist-windows: windows-kit-5.1
	@$(MAKE) $(FOR_WINDOWS_5.1) module
	$(call start_folder,$(DIST)/windows,$(MINGW_LICENCES))
	$(MINGW)-strip -o $(DIST)/windows/scenegraph.dll $(WINDOWS)/luajit/scenegraph.dll

dist-macos: $(MACOS_MODULES)
	@scripts/deps debian:llvm
	$(call start_folder,$(DIST)/macos,$(ZIG_LICENCES))
	$(LIPO) -create -output $(DIST)/macos/scenegraph.so $^

test-dist: dist
	@scripts/deps test wine $(addprefix debian:,love xvfb xauth libgl1-mesa-dri zip)
	@$(MAKE) spec SPEC=spec/dist

.PHONY: dist dist-linux dist-windows dist-macos test-dist

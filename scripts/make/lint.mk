# Formatting and static checks. FILES="src/core lua/x.lua" limits either to those files and folders.

FILES := src lua scripts spec tests rockspec
named = $(sort $(shell find $(wildcard $(FILES)) -type f \( $1 \)))
C_FILES = $(call named,-name '*.[ch]' -o -name '*.[ch]pp')
LUA_FILES = $(call named,-name '*.lua' -o -name '*.rockspec' -o -path scripts/scenegraph)
LUA_SOURCE_FILES = $(filter lua/% scripts/%,$(LUA_FILES))
TIDY_TARGETS = $(addprefix tidy/,$(filter %.c,$(C_FILES)))

STYLUA ?= $(NODE_MODULES)/.bin/stylua
LUALS ?= $(or $(shell command -v lua-language-server),\
	build/conda/lua-language-server/bin/lua-language-server)

# clang-tidy reads the benchmark's peers and the example on ODE too, so it needs their headers.
lint:
	@scripts/deps lint $(BENCH_DEPS) debian:libode-dev
	@$(MAKE) --keep-going lint-layers lint-maths lint-format lint-tidy lint-luacheck lint-types

format:
	@scripts/deps lint
	$(if $(C_FILES),@clang-format -i $(C_FILES))
	$(if $(LUA_FILES),@$(STYLUA) $(LUA_FILES))

lint-format:
	$(if $(C_FILES),@clang-format --dry-run --Werror $(C_FILES))
	$(if $(LUA_FILES),@$(STYLUA) --check $(LUA_FILES))

lint-tidy:
	$(if $(TIDY_TARGETS),@$(MAKE) $(TIDY_TARGETS))

# The analyzer's budget for a function. Its default of 225,000 would take half of CI's time.
ANALYZER_NODES := 25000

tidy/%: FORCE
	@clang-tidy --quiet $* -- $(patsubst -I/%,-isystem /%,$(INCLUDES)) $(SG_CFLAGS) \
		-Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_NODES) $(CHECK_CFLAGS) -fno-caret-diagnostics

$(addprefix tidy/,$(wildcard src/platform/windows/*.c spec/windows/*.c)): tidy/%: FORCE
	@clang-tidy --quiet $* -- --target=$(MINGW) -Isrc -std=c11 $(WARNINGS) \
		-isystem /usr/$(MINGW)/include -fno-caret-diagnostics

lint-luacheck:
	$(if $(LUA_FILES),@luacheck --quiet $(LUA_FILES))

# The server takes a whole workspace, as types cross files.
lint-types:
	$(if $(LUA_SOURCE_FILES),@$(LUALS) --check=. --checklevel=Warning --check_format=pretty \
		--logpath=$(abspath $(BUILD))/luals-log --metapath=$(abspath $(BUILD))/luals-meta)

.PHONY: lint format lint-format lint-tidy lint-luacheck lint-types

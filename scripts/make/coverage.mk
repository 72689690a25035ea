# The lines of C and of Lua that the suites run. Either fails under LEAST_COVERAGE percent.

# Without the samples some tests are skipped, so the figures are only reported.
LEAST_COVERAGE := $(if $(wildcard ../shared),95,0)
LUAC ?= $(subst lua,luac,$(notdir $(LUA)))
COVERAGE := $(BUILD)/coverage
# Only LuaJIT runs compiled.lua, and spec/luas tests it.
COVERED_LUA = $(filter-out %.d.lua lua/scenegraph/types/% %/runtime/compiled.lua, \
	$(sort $(shell find lua -name '*.lua')))

# Every interpreter that the specs start loads the hook, so the command is measured too. Threads
# would race on the counters.
coverage:
	@scripts/deps coverage
	@rm -rf $$(find $(COVERAGE) -name '*.gcda' 2>/dev/null) $(COVERAGE)/lines
	@$(MAKE) $(COVERAGE)/line_marks.so && mkdir $(COVERAGE)/lines
	@CK_EXCLUDE_TAGS=threads SCENEGRAPH_LINES=$(abspath $(COVERAGE))/lines \
		LUA_INIT='package.loadlib("$(abspath $(COVERAGE))/line_marks.so", "luaopen_line_marks")()' \
		$(MAKE) BUILD=$(COVERAGE) CC=gcc LTO= CFLAGS='-O0 -g --coverage' $(CHOSEN)
	@$(MAKE) --keep-going report-c-coverage report-lua-coverage

$(COVERAGE)/line_marks.so: tests/programs/line_marks.c
	@mkdir -p $(@D)
	$(SHOW) $(COMPILE) -shared -Wl,-z,nodelete -o $@ $<

report-c-coverage:
	gcovr $(COVERAGE) --filter src/ --fail-under-line $(LEAST_COVERAGE) --print-summary --txt \
		--html-details $(COVERAGE)/index.html

report-lua-coverage:
	@cat $(COVERAGE)/lines/* | $(LUA) scripts/lua_coverage.lua $(LUAC) $(LEAST_COVERAGE) $(COVERED_LUA)

.PHONY: coverage report-c-coverage report-lua-coverage

# Plays an example, such as `make demo EXAMPLE=soldier`, and records it for the viewer.

EXAMPLE := tank
DEMO = scripts/examples/$(EXAMPLE).lua --ticks 300

# The set-up is that of the tests, which includes the REPL's line editing.
demo:
	@scripts/deps test
	@echo "Building..."
	@$(MAKE) --silent run-demo

run-demo: module
	@printf '\n$$ scripts/scenegraph tree $(DEMO)\n'
	@$(RUN_LUA) scripts/scenegraph tree $(DEMO)
	@$(RUN_LUA) scripts/scenegraph view $(DEMO) -o $(BUILD)/demo.html >/dev/null
	@printf '\nWatch it in a browser:  $(abspath $(BUILD))/demo.html\n'
	@printf 'Try it in the REPL:     scripts/scenegraph $(firstword $(DEMO))\n'

.PHONY: demo run-demo

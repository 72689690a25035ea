# make test-physics   runs the examples of docs/physics.md, on ODE and on love.physics

test-physics:
	@scripts/deps test luajit debian:libode-dev debian:love
	@$(MAKE) $(WITH_LUAJIT) module
	@$(MAKE) $(BUILD)/physics/host
	@$(MAKE) spec SPEC=spec/physics

$(BUILD)/physics/host: scripts/examples/physics/ode/host.c $(OBJECTS) $(BUILD)/inputs
	@mkdir -p $(@D)
	$(SHOW) $(LINK) $(INCLUDES) $(WARNINGS) -o $@ $< $(OBJECTS) \
		$(call package,--cflags --libs ode) $(LUA_LIBS) $(LIBS)

.PHONY: test-physics

# The game in scripts/examples/love.
#   make play [MODEL=file.glb]   plays it, or shows that file
#   make test-game               tests its rules, and plays it under Xvfb with scripted keys
#   make game-assets             writes its models again

GAME := scripts/examples/love
GAME_DEPS := build luajit debian:love

play:
	@scripts/deps $(GAME_DEPS)
	@$(MAKE) $(WITH_LUAJIT) module
	@LUA_CPATH='$(abspath $(BUILD))/luajit/?.so' love $(GAME) $(if $(MODEL),$(call quote,$(MODEL)))

test-game:
	@scripts/deps test $(GAME_DEPS) $(addprefix debian:,xvfb xauth libgl1-mesa-dri)
	@$(MAKE) $(WITH_LUAJIT) module
	@$(MAKE) spec SPEC=spec/game

game-assets:
	@scripts/deps debian:love
	love $(GAME)/generator

.PHONY: play test-game game-assets

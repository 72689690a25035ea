# docs/reference.md is written from the LuaCATS definitions.

docs: module
	$(RUN_LUA) scripts/reference.lua > $(BUILD)/reference.md
	mv $(BUILD)/reference.md docs/reference.md

.PHONY: docs

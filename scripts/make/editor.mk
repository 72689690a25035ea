# Checks what lua-language-server says of a user's script, given our definitions.

test-editor:
	@scripts/deps lint
	@$(MAKE) spec-of-editor

spec-of-editor: module
	LUALS=$(LUALS) $(BUSTED) spec/editor

.PHONY: test-editor spec-of-editor

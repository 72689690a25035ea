# Saved files: the fuzz target for saved games, and a level through the real tools and back.

FUZZ_FILE_TARGETS += game migration

# Blender, gltfpack, gltf-transform and three.js.
test-tools:
	@scripts/deps test npm debian:blender debian:python3-numpy
	@$(MAKE) spec SPEC=spec/tools

.PHONY: test-tools

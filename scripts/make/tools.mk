# A saved level through Blender, gltfpack, gltf-transform and three.js, and back.

test-tools:
	@scripts/deps test npm debian:blender debian:python3-numpy
	@$(MAKE) spec SPEC=spec/tools

.PHONY: test-tools

# The folders of src/ include each other one way. tsort names the folders of any circle.

# The binding's layers, from the top. Each may use only those after it.
BINDING_LAYERS := compiled inspect api persist runtime fields values support

# The names of struct sg_world's fields, as alternatives of a pattern.
WORLD_FIELDS = $(shell sed -n '/^struct sg_world {/,/^}/{s|/\*.*||;s/\[[^]]*\]//;p;}' \
	src/core/store/world.h | grep -oE '[a-z_]+[,;]' | tr -d ',;' | paste -sd '|')

# The binding reaches the engine only through scenegraph.h and src/embed. It calls its sg_world `core`.
lint-layers:
	@grep -r --include='*.[ch]' --include='*.cpp' '^#include "' src | \
		sed -n 's|^src/\(.*\)/[^/]*:#include "\(.*\)/[^/]*".*|\1 \2|p' | sort -u | tsort > /dev/null
	@above=; for layer in $(BINDING_LAYERS); do \
		! grep -rnE "^#include \"lua/($$above)/" src/lua/$$layer || \
			{ echo "src/lua/$$layer may not include a layer above it"; exit 1; }; \
		above="$${above:+$$above|}$$layer"; done
	@! grep -rn '^#include "' src/lua | grep -vE '"(lua/.*|embed/.*|scenegraph\.h)"' || \
		{ echo "src/lua includes the engine through src/embed: add that header to one there"; exit 1; }
	@! grep -rnE 'core\)?->|(world|image)\)?(->|\.)($(WORLD_FIELDS))\b' src/lua || \
		{ echo "src/lua may touch no field of a world: see src/embed/world.h"; exit 1; }

.PHONY: lint-layers

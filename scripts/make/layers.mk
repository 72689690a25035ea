# The folders of src/ include each other one way. tsort names the folders of any circle.

# The binding's layers, from the top. Each may use only those after it.
BINDING_LAYERS := api persist runtime fields values support

lint-layers:
	@grep -r --include='*.[ch]' --include='*.cpp' '^#include "' src | \
		sed -n 's|^src/\(.*\)/[^/]*:#include "\(.*\)/[^/]*".*|\1 \2|p' | sort -u | tsort > /dev/null
	@above=; for layer in $(BINDING_LAYERS); do \
		! grep -rnE "^#include \"lua/($$above)/" src/lua/$$layer || \
			{ echo "src/lua/$$layer may not include a layer above it"; exit 1; }; \
		above="$${above:+$$above|}$$layer"; done

.PHONY: lint-layers

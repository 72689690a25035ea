# The folders of src/ include each other one way. tsort names the folders of any circle; the binding
# counts as one folder.

lint-layers:
	@grep -r --include='*.[ch]' --include='*.cpp' '^#include "' src | \
		sed -n 's|^src/\(.*\)/[^/]*:#include "\(.*\)/[^/]*".*|\1 \2|p' | \
		sed -E 's#(^| )lua/[^ ]*#\1lua#g' | sort -u | tsort > /dev/null

.PHONY: lint-layers

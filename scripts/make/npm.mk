# What needs Node: the specs that compare with gltf-validator, three.js and Chromium.

# scripts/deps installs the packages of scripts/package.json here.
NODE_MODULES := $(CURDIR)/build/node_modules
export NODE_PATH := $(NODE_MODULES)

test-npm:
	@scripts/deps test npm browser
	@$(MAKE) spec SPEC=spec/npm
	@$(MAKE) node-tests

node-tests: module
	$(LUA_ENVIRONMENT) node --test --test-concurrency=1 $(wildcard spec/npm/*.test.mjs)

.PHONY: test-npm node-tests

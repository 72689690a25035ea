/* Public calls: core. */

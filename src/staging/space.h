/* Public calls: space. */

/* Public calls: scene. */

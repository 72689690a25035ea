/* Public calls: meshes. */

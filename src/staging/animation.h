/* Public calls: animation. */

/* A host without Lua, in what C and C++ have in common. */
#include <scenegraph.h>

#include <stdio.h>

int main(void) {
    sg_transform a_local = {{750, 100, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    sg_transform b_local = {{-250, 100, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    sg_transform global;
    sg_world *world;
    sg_entity a, b;
    if (sg_world_create(NULL, &world) || sg_create(world, sg_root(world), "A", 1, &a_local, &a) ||
        sg_create(world, a, "B", 1, &b_local, &b) || sg_update(world) ||
        sg_get_global(world, b, &global))
        return 1;
    printf("%g %g %g\n", global.translation.x, global.translation.y, global.translation.z);
    sg_world_release(world);
    return 0;
}

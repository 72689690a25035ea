/* A host that asks for one path. */
#include <scenegraph.h>

#include <stdio.h>

int main(void) {
    sg_world *world;
    sg_collider floor = sg_default_collider(SG_SHAPE_BOX);
    sg_navigation navigation = sg_default_navigation();
    sg_vec3 from = {-3, 0.5, 0}, to = {3, 0.5, 0};
    sg_path path;
    floor.size.x = floor.size.z = 10;
    if (sg_world_create(NULL, &world) || sg_set_collider(world, sg_root(world), &floor) ||
        sg_set_navigation(world, sg_root(world), &navigation))
        return 1;
    sg_status status = sg_find_path(world, sg_root(world), from, to, &path);
    printf("%s: %d corners\n", sg_status_text(status), (int)path.count);
    sg_world_release(world);
    return 0;
}

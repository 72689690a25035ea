/* The Lua module "bench_bullet": the field in Bullet's tree of boxes, btDbvt. */
#include "../field.h"

#include <vector>

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

static btDbvt tree;
static std::vector<btDbvtNode *> leaves;

static btVector3 vector_of(point from) {
    return btVector3(btScalar(from.x), btScalar(from.y), btScalar(from.z));
}

static btDbvtVolume volume_of(size_t box) {
    return btDbvtVolume::FromCR(vector_of(field.boxes[box]), 1);
}

static void open_boxes(void) {
    for (size_t box = 0; box < field.count; box++)
        leaves.push_back(tree.insert(volume_of(box), nullptr));
    tree.optimizeTopDown();
}

static void box_moved(size_t box) {
    btDbvtVolume volume = volume_of(box);
    tree.update(leaves[box], volume);
}

struct ball_counter : btDbvt::ICollide {
    btVector3 center;
    int count = 0;

    void Process(const btDbvtNode *leaf) override {
        btVector3 nearest = center;
        nearest.setMax(leaf->volume.Mins());
        nearest.setMin(leaf->volume.Maxs());
        count += nearest.distance2(center) <= BALL_RADIUS * BALL_RADIUS;
    }
};

static double ball(const question *asked) {
    static btNodeStack stack;
    ball_counter counter;
    counter.center = vector_of(asked->from);
    tree.collideTVNoStackAlloc(tree.m_root, btDbvtVolume::FromCR(counter.center, BALL_RADIUS),
                               stack, counter);
    return counter.count;
}

static int balls(lua_State *L) {
    return ask_all(L, ball);
}

static int moves(lua_State *L) {
    return move_all(L, ball);
}

extern "C" int luaopen_bench_bullet(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"open", open_field}, {"balls", balls}, {"moves", moves}, {nullptr, nullptr}};
    luaL_newlib(L, functions);
    return 1;
}

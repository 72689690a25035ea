/* The Lua module "bench_bullet_walkers": Bullet's btKinematicCharacterController. The world is a
 * btCollisionWorld, so that no time goes on dynamics. */
#include "../walkers.h"

#include <vector>

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

static const btVector3 UP(0, 1, 0), FEET_TO_CENTER(0, 0.9F, 0);

static btCollisionWorld *world;
static std::vector<btKinematicCharacterController *> walkers;

static void add_walker(const btVector3 &center) {
    static btCapsuleShapeZ capsule(0.4F, 1); /* the controller turns its Z upwards */
    auto *ghost = new btPairCachingGhostObject;
    ghost->setCollisionShape(&capsule);
    ghost->setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    ghost->setWorldTransform(btTransform(btQuaternion::getIdentity(), center));
    auto *walker = new btKinematicCharacterController(ghost, &capsule, 0.35F, UP);
    walker->setGravity(-20 * UP);
    walker->setMaxSlope(btRadians(50));
    world->addCollisionObject(ghost, btBroadphaseProxy::CharacterFilter,
                              btBroadphaseProxy::StaticFilter | btBroadphaseProxy::CharacterFilter);
    walkers.push_back(walker);
}

static void place_walker(int walker, point feet) {
    btVector3 center =
        btVector3(btScalar(feet.x), btScalar(feet.y), btScalar(feet.z)) + FEET_TO_CENTER;
    if (size_t(walker) == walkers.size())
        add_walker(center);
    walkers[walker]->reset(world);
    walkers[walker]->getGhostObject()->getWorldTransform().setOrigin(center);
}

static void steer_walker(int walker, double x, double z) {
    walkers[walker]->setWalkDirection(btVector3(btScalar(x * TICK), 0, btScalar(z * TICK)));
}

static point walker_position(int walker) {
    btVector3 feet =
        walkers[walker]->getGhostObject()->getWorldTransform().getOrigin() - FEET_TO_CENTER;
    return {feet.x(), feet.y(), feet.z()};
}

static void tick_walkers(void) {
    world->updateAabbs();
    world->computeOverlappingPairs();
    for (btKinematicCharacterController *walker : walkers)
        walker->updateAction(world, btScalar(TICK));
}

/* open(triangles), which are nine packed floats each. */
static int open_level(lua_State *L) {
    size_t bytes = 0;
    const auto *numbers = reinterpret_cast<const float *>(luaL_checklstring(L, 1, &bytes));
    auto *mesh = new btTriangleMesh;
    for (const float *at = numbers; at < numbers + bytes / sizeof *numbers; at += 9)
        mesh->addTriangle({at[0], at[1], at[2]}, {at[3], at[4], at[5]}, {at[6], at[7], at[8]});
    auto *level = new btCollisionObject;
    level->setCollisionShape(new btBvhTriangleMeshShape(mesh, true));

    auto *configuration = new btDefaultCollisionConfiguration;
    auto *broadphase = new btDbvtBroadphase;
    broadphase->getOverlappingPairCache()->setInternalGhostPairCallback(new btGhostPairCallback);
    world =
        new btCollisionWorld(new btCollisionDispatcher(configuration), broadphase, configuration);
    world->addCollisionObject(level, btBroadphaseProxy::StaticFilter,
                              btBroadphaseProxy::CharacterFilter);
    return 0;
}

extern "C" int luaopen_bench_bullet_walkers(lua_State *L) {
    static const luaL_Reg functions[] = {{"open", open_level}, {"walk", walk}, {nullptr, nullptr}};
    luaL_newlib(L, functions);
    return 1;
}

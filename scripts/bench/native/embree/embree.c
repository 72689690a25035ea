/* The Lua module "bench_embree": rays at the field and at a terrain, through Embree 3 on one
 * thread. A box is a user geometry, which is faster than twelve triangles. */
#include "../field.h"

#include <string.h>

#include <embree3/rtcore.h>

static RTCDevice device;
static RTCScene scene;
static float (*centers)[3];

static void bound_box(const struct RTCBoundsFunctionArguments *asked) {
    const float *at = centers[asked->primID];
    *asked->bounds_o =
        (struct RTCBounds){at[0] - 1, at[1] - 1, at[2] - 1, 0, at[0] + 1, at[1] + 1, at[2] + 1, 0};
}

static void intersect_box(const struct RTCIntersectFunctionNArguments *asked) {
    struct RTCRayHit *cast = (struct RTCRayHit *)asked->rayhit;
    const float from[3] = {cast->ray.org_x, cast->ray.org_y, cast->ray.org_z};
    const float direction[3] = {cast->ray.dir_x, cast->ray.dir_y, cast->ray.dir_z};
    float enter = -INFINITY, leave = cast->ray.tfar;
    int face = 0;
    for (int axis = 0; axis < 3; axis++) {
        float pace = 1 / direction[axis], middle = centers[asked->primID][axis] - from[axis];
        float first = (middle - copysignf(1, pace)) * pace;
        float last = (middle + copysignf(1, pace)) * pace;
        face = first > enter ? axis : face;
        enter = first > enter ? first : enter;
        leave = last < leave ? last : leave;
    }
    if (enter < 0 || enter > leave)
        return;
    float normal[3] = {0};
    normal[face] = -copysignf(1, direction[face]);
    cast->ray.tfar = enter;
    cast->hit = (struct RTCHit){normal[0], normal[1], normal[2], .primID = asked->primID};
}

static RTCGeometry new_geometry(enum RTCGeometryType type) {
    device = rtcNewDevice("threads=1");
    scene = rtcNewScene(device);
    return rtcNewGeometry(device, type);
}

static void commit(RTCGeometry geometry) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene);
}

static void box_moved(size_t box) {
    centers[box][0] = (float)field.boxes[box].x;
    centers[box][1] = (float)field.boxes[box].y;
    centers[box][2] = (float)field.boxes[box].z;
}

static void open_boxes(void) {
    centers = calloc(field.count, sizeof *centers);
    if (!centers)
        abort();
    for (size_t box = 0; box < field.count; box++)
        box_moved(box);
    RTCGeometry geometry = new_geometry(RTC_GEOMETRY_TYPE_USER);
    rtcSetGeometryUserPrimitiveCount(geometry, (unsigned)field.count);
    rtcSetGeometryBoundsFunction(geometry, bound_box, NULL);
    rtcSetGeometryIntersectFunction(geometry, intersect_box);
    commit(geometry);
}

static void copy_buffer(lua_State *L, int index, RTCGeometry geometry, enum RTCBufferType type,
                        enum RTCFormat format) {
    enum { STRIDE = 12 };
    size_t size = 0;
    const char *bytes = luaL_checklstring(L, index, &size);
    memcpy(rtcSetNewGeometryBuffer(geometry, type, 0, format, STRIDE, size / STRIDE), bytes, size);
}

/* open_terrain(side, positions, indices) */
static int open_terrain(lua_State *L) {
    aim_at_terrain(luaL_checknumber(L, 1));
    RTCGeometry geometry = new_geometry(RTC_GEOMETRY_TYPE_TRIANGLE);
    copy_buffer(L, 2, geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3);
    copy_buffer(L, 3, geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3);
    commit(geometry);
    return 0;
}

static double ray(const question *asked) {
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    struct RTCRayHit cast = {.ray = {(float)asked->from.x, (float)asked->from.y,
                                     (float)asked->from.z, 0, (float)asked->direction.x,
                                     (float)asked->direction.y, (float)asked->direction.z, 0,
                                     RAY_LENGTH, .mask = ~0U},
                             .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
    rtcIntersect1(scene, &context, &cast);
    return cast.hit.geomID == RTC_INVALID_GEOMETRY_ID ? 0 : cast.ray.tfar;
}

static int rays(lua_State *L) {
    return ask_all(L, ray);
}

int luaopen_bench_embree(lua_State *L);

int luaopen_bench_embree(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"open", open_field}, {"open_terrain", open_terrain}, {"rays", rays}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}

/* Part of recast.cpp: shapes into Recast's heightfield. */
#ifndef SG_NAVIGATION_RECAST_VOXELS_HPP
#define SG_NAVIGATION_RECAST_VOXELS_HPP

#include <math.h>

#include <new>

#include "navigation/recast/libraries.hpp"

/* A span's area says what its top is: too steep (0); too steep, but within a step above ground; or
 * ground, plus the most voxels that it rises over a cell. */
enum { LOW_OBSTACLE = 1, LEVEL_GROUND };

/* Recast reports a contour that it could not triangulate only in its log. */
struct complaints : rcContext {
    bool any = false;
    complaints() {
        enableTimer(false);
    }
    void doLog(const rcLogCategory category, const char *, const int) override {
        any |= category != RC_LOG_PROGRESS;
    }
};

struct sg_voxels {
    sg_voxel_settings settings;
    complaints log;
    rcHeightfield field;
    rcHeightfield shape;  /* what end_shape has yet to merge into `field` */
    float min[2], max[2]; /* around that, as x and z */
    int largest_area;
    bool failed;
};

namespace {

void forget_shape(sg_voxels *voxels) {
    voxels->min[0] = voxels->min[1] = INFINITY;
    voxels->max[0] = voxels->max[1] = -INFINITY;
}

sg_voxels *open_voxels(const sg_voxel_settings *settings) {
    sg_voxels *voxels = new (std::nothrow) sg_voxels();
    if (!voxels)
        return nullptr;
    voxels->settings = *settings;
    forget_shape(voxels);
    int size = settings->side + 2 * settings->border;
    float low = float(-settings->border), high = low + float(size), ch = settings->voxel_height;
    const float min[3] = {low, 0, low}, max[3] = {high, RC_SPAN_MAX_HEIGHT * ch, high};
    if (rcCreateHeightfield(&voxels->log, voxels->field, size, size, min, max, 1, ch) &&
        rcCreateHeightfield(&voxels->log, voxels->shape, size, size, min, max, 1, ch))
        return voxels;
    delete voxels;
    return nullptr;
}

unsigned char area_for(sg_voxels *voxels, float rise) {
    if (rise < 0)
        return RC_NULL_AREA;
    int area =
        int(fminf(LEVEL_GROUND + ceilf(rise / voxels->settings.voxel_height), RC_WALKABLE_AREA));
    voxels->largest_area = rcMax(voxels->largest_area, area);
    return static_cast<unsigned char>(area);
}

/* Recast lets a walkable span pass its area on to a higher, steep one that it is merged into. So
 * steep triangles wait in `shape`, and spans are merged by add_span. */
void add_triangle(sg_voxels *voxels, const float corners[9], float rise, bool solid) {
    bool waits = solid || rise < 0;
    for (int i = 0; waits && i < 6; i++) {
        voxels->min[i % 2] = rcMin(voxels->min[i % 2], corners[i / 2 * 3 + i % 2 * 2]);
        voxels->max[i % 2] = rcMax(voxels->max[i % 2], corners[i / 2 * 3 + i % 2 * 2]);
    }
    voxels->failed |= !rcRasterizeTriangle(
        &voxels->log, corners, corners + 3, corners + 6, area_for(voxels, rise),
        waits ? voxels->shape : voxels->field, solid ? 1 : voxels->settings.step);
}

void add_span(sg_voxels *voxels, int x, int z, int bottom, int top, unsigned char area) {
    rcHeightfield &field = voxels->field;
    rcSpan *&first = field.spans[x + z * field.width];
    int merged_top = top, merged_area = RC_NULL_AREA;
    for (const rcSpan *span = first; span && int(span->smin) <= top; span = span->next)
        merged_top = rcMax(merged_top, int(span->smax));
    auto include = [&](int its_top, int its_area) {
        if (merged_top - its_top <= 1)
            merged_area = rcMax(merged_area, its_area);
        else if (merged_top - its_top <= voxels->settings.step && its_area >= LEVEL_GROUND)
            merged_area = rcMax(merged_area, int(LOW_OBSTACLE));
    };
    include(top, area);
    for (const rcSpan *span = first; span && int(span->smin) <= top; span = span->next)
        include(span->smax, span->area);
    const int keep_area = -1;
    voxels->failed |= !rcAddSpan(&voxels->log, field, x, z, uint16_t(bottom), uint16_t(top),
                                 uint8_t(merged_area), keep_area);
}

/* The heightfield's column or row for a coordinate, from 0 to one past the last. */
int cell_at(const sg_voxels *voxels, float at) {
    return int(rcClamp(at + float(voxels->settings.border), 0.0f, float(voxels->field.width)));
}

void end_shape(sg_voxels *voxels, bool solid) {
    rcHeightfield &shape = voxels->shape;
    /* One cell more each way allows for the rasteriser's rounding. */
    int first_x = cell_at(voxels, voxels->min[0] - 1), end_x = cell_at(voxels, voxels->max[0] + 2);
    int first_z = cell_at(voxels, voxels->min[1] - 1), end_z = cell_at(voxels, voxels->max[1] + 2);
    for (int z = first_z; z < end_z; z++)
        for (int x = first_x; x < end_x; x++) {
            rcSpan *&first = shape.spans[x + z * shape.width];
            for (rcSpan *span = first; span; span = span->next) {
                if (!solid || !span->next)
                    add_span(voxels, x, z, (solid ? first : span)->smin, span->smax, span->area);
                if (!span->next) {
                    span->next = shape.freelist;
                    shape.freelist = first;
                    break;
                }
            }
            first = nullptr;
        }
    forget_shape(voxels);
}

void add_block(sg_voxels *voxels, const float min[3], const float max[3], float rise) {
    float ch = voxels->settings.voxel_height;
    int bottom = rcClamp(int(floorf(min[1] / ch)), 0, RC_SPAN_MAX_HEIGHT - 1);
    int top = rcClamp(int(ceilf(max[1] / ch)), bottom + 1, RC_SPAN_MAX_HEIGHT);
    unsigned char area = area_for(voxels, rise);
    int end_x = cell_at(voxels, floorf(max[0]) + 1), end_z = cell_at(voxels, floorf(max[2]) + 1);
    for (int z = cell_at(voxels, floorf(min[2])); z < end_z; z++)
        for (int x = cell_at(voxels, floorf(min[0])); x < end_x; x++)
            add_span(voxels, x, z, bottom, top, area);
}

} // namespace

#endif

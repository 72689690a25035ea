#include "asset/skinning.h"

#include "core/kernels/kernel.h"

#ifdef SG_X86_KERNELS
#include <immintrin.h>
#endif

/* `bind` is a joint's three spread rows. Both matrices are affine, so only the last column gets the
 * joint's translation. The wide forms add -0 to the others, which changes no bit. */
static inline void multiply(const float *joint, const float *bind, float *out) {
    typedef float four __attribute__((vector_size(16), may_alias));
    const four *axes = (const four *)(const void *)joint, *rows = (const four *)(const void *)bind;
#pragma GCC unroll 4
    for (size_t column = 0; column < 4; column++) {
        four depth = axes[2] * rows[8 + column];
        if (column == 3)
            depth += axes[3];
        four sum = (axes[0] * rows[column] + axes[1] * rows[4 + column]) + depth;
        memcpy(out + column * 4, &sum, sizeof sum);
    }
}

/* Comparing the bits keeps the vector units free. */
static inline bool is_drawn(sg_render_matrix matrix) {
    uint32_t bits;
    memcpy(&bits, &matrix[3][3], sizeof bits);
    return bits != 0;
}

enum { MESHES_AHEAD = 1, LINES_AHEAD = 4 };

typedef struct job {
    const sg_entity *joints;
    sg_render_matrix *binds, *out;
    size_t count;
} job;

/* From `first`, up to a joint that is gone or not drawn, whose place it returns. It is inlined into
 * each caller, so that `product` is inlined into it. */
__attribute__((always_inline)) static inline size_t
write_run(const sg_world *world, job j, size_t first,
          void (*product)(const float *joint, const float *bind, float *out)) {
    sg_render_matrix *drawn = world->render.matrices;
    const sg_node *nodes = world->nodes;
    uint32_t slots = world->render.matrix_count < world->slot_count ? world->render.matrix_count
                                                                    : world->slot_count;
    for (size_t i = first; i < j.count; i++) {
        /* A free slot has no render matrix, so this need not ask whether the node lives. */
        sg_slot joint = (sg_slot)j.joints[i];
        if (__builtin_expect(joint >= slots ||
                                 nodes[joint].generation != (uint32_t)(j.joints[i] >> 32) ||
                                 !is_drawn(drawn[joint]),
                             0))
            return i;
        product((const float *)&drawn[joint], (const float *)&j.binds[i * 3], (float *)&j.out[i]);
    }
    return j.count;
}

#ifdef SG_X86_KERNELS
#define AVX2 __attribute__((target("avx2")))
#define AVX512 __attribute__((target("avx512f")))

/* Two columns at a time. */
AVX2 static inline void multiply_avx2(const float *joint, const float *bind, float *out) {
    const __m128 *axes = (const __m128 *)(const void *)joint;
    __m256 x = _mm256_broadcast_ps(axes), y = _mm256_broadcast_ps(axes + 1);
    __m256 z = _mm256_broadcast_ps(axes + 2);
    __m256 shift = _mm256_blend_ps(_mm256_set1_ps(-0.0F), _mm256_load_ps(joint + 8), 0xf0);
    const __m256 *rows = (const __m256 *)(const void *)bind;
    _mm256_storeu_ps(out, (x * rows[0] + y * rows[2]) + z * rows[4]);
    _mm256_storeu_ps(out + 8, (x * rows[1] + y * rows[3]) + (z * rows[5] + shift));
}

/* All four. */
AVX512 static inline void multiply_avx512(const float *joint, const float *bind, float *out) {
    __m512 x = _mm512_broadcast_f32x4(_mm_load_ps(joint)) * _mm512_load_ps(bind);
    __m512 y = _mm512_broadcast_f32x4(_mm_load_ps(joint + 4)) * _mm512_load_ps(bind + 16);
    __m512 z = _mm512_broadcast_f32x4(_mm_load_ps(joint + 8)) * _mm512_load_ps(bind + 32);
    __m512 shift = _mm512_mask_load_ps(_mm512_set1_ps(-0.0F), 0xf000, joint);
    _mm512_storeu_ps(out, (x + y) + (z + shift));
}

AVX2 static size_t run_avx2(const sg_world *world, const job *j, size_t first) {
    return write_run(world, *j, first, multiply_avx2);
}

AVX512 static size_t run_avx512(const sg_world *world, const job *j, size_t first) {
    return write_run(world, *j, first, multiply_avx512);
}
#endif

static inline size_t run(const sg_world *world, const job *j, size_t first) {
#ifdef SG_X86_KERNELS
    if (world->kernel == &sg_kernel_avx512)
        return run_avx512(world, j, first);
    if (world->kernel == &sg_kernel_avx2)
        return run_avx2(world, j, first);
#endif
    return write_run(world, *j, first, multiply);
}

static inline sg_entity write_skin(const sg_world *world, sg_slot slot, const job *j) {
    for (size_t at = run(world, j, 0); at < j->count; at = run(world, j, at + 1)) {
        const sg_render_matrix *own = sg_get_local_to_world(world, sg_id_of(world, slot));
        if (sg_slot_of(world, j->joints[at]))
            return j->joints[at];
        if (!own)
            return sg_id_of(world, slot);
        memcpy(j->out[at], own, sizeof *own);
    }
    return SG_NO_ENTITY;
}

/* A crowd is mostly drawn in the order of its pool, and each list of joints lies on its own in
 * memory, so a later mesh's is asked for early. */
static inline job job_for(const sg_world *world, const sg_mesh_record *mesh,
                          const sg_asset_skin *skin, sg_render_matrix *out) {
    const sg_pool *pool = &world->pools[SG_POOL_MESH];
    if ((const sg_mesh_record *)(const void *)pool->records + pool->count - mesh > MESHES_AHEAD) {
        const char *later = (const char *)mesh[MESHES_AHEAD].joints;
        for (size_t line = 0; later && line < LINES_AHEAD; line++)
            __builtin_prefetch(later + line * SG_CACHE_LINE);
    }
    return (job){SG_ITEMS(sg_entity, mesh->joints), skin->spread_binds, out, skin->joint_count};
}

sg_entity sg_write_skin(const sg_world *world, sg_slot slot, sg_render_matrix *matrices) {
    const sg_mesh_record *mesh = sg_mesh_of(world, slot);
    job j = job_for(world, mesh, sg_mesh_skin(mesh), matrices);
    return write_skin(world, slot, &j);
}

sg_status sg_get_skin_matrices(const sg_world *world, sg_entity entity, sg_render_matrix *matrices,
                               size_t capacity, size_t *count) {
    sg_slot slot = sg_slot_of(world, entity);
    *count = 0;
    if (!slot)
        return sg_absence(world);
    const sg_mesh_record *mesh = sg_mesh_of(world, slot);
    const sg_asset_skin *skin = mesh ? sg_mesh_skin(mesh) : NULL;
    if (!skin) {
        const sg_mesh_use *use = mesh ? sg_mesh_use_of(mesh) : NULL;
        return use && use->skin && use->skin->problem ? SG_ERROR_FILE : SG_ERROR_NOT_FOUND;
    }
    job j = job_for(world, mesh, skin, matrices);
    *count = j.count;
    return capacity < j.count || !write_skin(world, slot, &j) ? SG_OK : SG_ERROR_NOT_FOUND;
}

#include "asset/skinning.h"

#include "core/kernels/kernel.h"

#ifdef SG_X86_KERNELS
#include <immintrin.h>
#endif

typedef void product_fn(const float *joint, const float *bind, float *out);

/* The wide forms below add in this same order. */
static inline void multiply(const float *joint, const float *bind, float *restrict out) {
    for (int column = 0; column < 16; column += 4)
        for (int row = 0; row < 4; row++)
            out[column + row] =
                (joint[row] * bind[column] + joint[4 + row] * bind[column + 1]) +
                (joint[8 + row] * bind[column + 2] + joint[12 + row] * bind[column + 3]);
}

/* Inlined into each caller, so that `product` is inlined into it. */
__attribute__((always_inline)) static inline sg_entity
write_all(const sg_world *world, sg_slot slot, sg_render_matrix *out, product_fn *product) {
    const sg_mesh_record *mesh = sg_mesh_of(world, slot);
    const sg_entity *joints = SG_ITEMS(sg_entity, mesh->joints);
    sg_render_matrix *drawn = world->render.matrices, *binds = sg_mesh_skin(mesh)->inverse_binds;
    const sg_node *nodes = world->nodes;
    uint32_t count = mesh->joints->count, slots = world->slot_count;
    slots = world->render.matrix_count < slots ? world->render.matrix_count : slots;
    for (uint32_t i = 0; i < count; i++) {
        /* A free slot has no render matrix, so this need not ask whether the node lives. */
        sg_slot joint = (sg_slot)joints[i];
        if (joint < slots && nodes[joint].generation == joints[i] >> 32 &&
            drawn[joint][3][3] != 0) {
            product(&drawn[joint][0][0], &binds[i][0][0], &out[i][0][0]);
            continue;
        }
        if (sg_slot_of(world, joints[i]))
            return joints[i];
        if (slot >= slots || drawn[slot][3][3] == 0)
            return sg_id_of(world, slot);
        memcpy(out[i], drawn[slot], sizeof(sg_render_matrix));
    }
    return SG_NO_ENTITY;
}

#ifdef SG_X86_KERNELS
#define AVX2 __attribute__((target("avx2")))
#define AVX512 __attribute__((target("avx512f")))

/* Two columns at a time. */
AVX2 static inline void multiply_avx2(const float *joint, const float *bind, float *out) {
    const __m128 *axes = (const __m128 *)(const void *)joint;
    for (int half = 0; half < 16; half += 8) {
        __m256 b = _mm256_load_ps(bind + half);
        __m256 x = _mm256_broadcast_ps(axes) * _mm256_permute_ps(b, 0x00);
        __m256 y = _mm256_broadcast_ps(axes + 1) * _mm256_permute_ps(b, 0x55);
        __m256 z = _mm256_broadcast_ps(axes + 2) * _mm256_permute_ps(b, 0xaa);
        __m256 w = _mm256_broadcast_ps(axes + 3) * _mm256_permute_ps(b, 0xff);
        _mm256_storeu_ps(out + half, (x + y) + (z + w));
    }
}

/* All four. */
AVX512 static inline void multiply_avx512(const float *joint, const float *bind, float *out) {
    __m512 b = _mm512_load_ps(bind);
    __m512 x = _mm512_broadcast_f32x4(_mm_load_ps(joint)) * _mm512_permute_ps(b, 0x00);
    __m512 y = _mm512_broadcast_f32x4(_mm_load_ps(joint + 4)) * _mm512_permute_ps(b, 0x55);
    __m512 z = _mm512_broadcast_f32x4(_mm_load_ps(joint + 8)) * _mm512_permute_ps(b, 0xaa);
    __m512 w = _mm512_broadcast_f32x4(_mm_load_ps(joint + 12)) * _mm512_permute_ps(b, 0xff);
    _mm512_storeu_ps(out, (x + y) + (z + w));
}

AVX2 static sg_entity write_avx2(const sg_world *world, sg_slot slot, sg_render_matrix *out) {
    return write_all(world, slot, out, multiply_avx2);
}

AVX512 static sg_entity write_avx512(const sg_world *world, sg_slot slot, sg_render_matrix *out) {
    return write_all(world, slot, out, multiply_avx512);
}
#endif

sg_entity sg_write_skin(const sg_world *world, sg_slot slot, sg_render_matrix *matrices) {
#ifdef SG_X86_KERNELS
    if (world->kernel == &sg_kernel_avx512)
        return write_avx512(world, slot, matrices);
    if (world->kernel == &sg_kernel_avx2)
        return write_avx2(world, slot, matrices);
#endif
    return write_all(world, slot, matrices, multiply);
}

sg_status sg_get_skin_matrices(const sg_world *world, sg_entity entity, sg_render_matrix *matrices,
                               size_t capacity, size_t *count) {
    sg_slot slot = sg_slot_of(world, entity);
    *count = 0;
    if (!slot)
        return sg_absence(world);
    const sg_mesh_record *mesh = sg_mesh_of(world, slot);
    const sg_mesh_use *use = mesh ? sg_mesh_use_of(mesh) : NULL;
    if (!use || !sg_mesh_skin(mesh))
        return use && use->skin && use->skin->problem ? SG_ERROR_FILE : SG_ERROR_NOT_FOUND;
    *count = mesh->joints->count;
    return capacity < *count || !sg_write_skin(world, slot, matrices) ? SG_OK : SG_ERROR_NOT_FOUND;
}

/* Draco's C++ decoder, as C functions. None of them throws. */
#ifndef SGF_DRACO_SHIM_H
#define SGF_DRACO_SHIM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sgf_draco_mesh sgf_draco_mesh;

typedef struct sgf_draco_counts {
    uint32_t triangles, vertices;
} sgf_draco_counts;

typedef struct sgf_draco_layout {
    unsigned component_type; /* glTF's code for it */
    unsigned width, bytes;   /* the numbers and the bytes for one vertex */
} sgf_draco_layout;

typedef struct sgf_draco_shim {
    /* What the stream's header claims, so that it can be refused before memory is spent. False
     * unless it is a mesh in version 2.2 of the format, which is the one that glTF uses. */
    bool (*peek)(const void *bytes, size_t size, sgf_draco_counts *counts);
    /* NULL if the stream is damaged, or if memory runs out. Every index is of a vertex. */
    sgf_draco_mesh *(*decode)(const void *bytes, size_t size, sgf_draco_counts *counts);
    void (*release)(sgf_draco_mesh *mesh);
    void (*copy_indices)(const sgf_draco_mesh *mesh, uint32_t *indices);
    /* False if there is no sound attribute of that id, in a type that glTF has. */
    bool (*find_attribute)(const sgf_draco_mesh *mesh, uint32_t id, sgf_draco_layout *layout);
    /* For one that was found. The values are tightly packed. */
    void (*copy_attribute)(const sgf_draco_mesh *mesh, uint32_t id, void *values);
} sgf_draco_shim;

extern const sgf_draco_shim scenegraph_draco;

#ifdef __cplusplus
}
#endif

#endif

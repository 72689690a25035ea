/* What a file may hold, and the names of what we add to glTF. docs/gltf.md states the limits. */
#ifndef SGF_FORMAT_H
#define SGF_FORMAT_H

/* The version of the records that are written, and the newest that is read. */
#define SG_FORMAT_VERSION 3

#define SGF_MAX_FILE_BYTES 4294967295u /* of a .glb, whose header can say no more, or a buffer */
#define SGF_MAX_JSON_BYTES 536870912u
#define SGF_MAX_JSON_DEPTH 256u
#define SGF_MAX_JSON_VALUES 33554432u
#define SGF_MAX_NODES 4194304u /* and as many in each of the other top-level lists */
#define SGF_MAX_BUFFERS 16384u

/* Accessors can overlap or be implied, so a small file can describe any amount of animation.
 * It gets a fixed allowance of numbers, and more for each byte that it really has. */
#define SGF_MAX_KEY_NUMBERS 134217728u
#define SGF_FREE_KEY_NUMBERS 1048576u
#define SGF_KEY_NUMBERS_PER_BYTE 4u

/* Likewise for the vertices, indices, skins, instances and images of a file, at four bytes each. */
#define SGF_MAX_SHAPE_NUMBERS 1073741824u
#define SGF_FREE_SHAPE_NUMBERS 4194304u
#define SGF_SHAPE_NUMBERS_PER_BYTE 32u

/* No valid meshopt stream unpacks to more than this many times its size. */
#define SGF_MAX_COMPRESSION 64u

/* The triangles, and the vertices, that Draco may unpack from a file. */
#define SGF_MAX_DRACO_ELEMENTS 33554432u
#define SGF_FREE_DRACO_ELEMENTS 262144u
#define SGF_DRACO_ELEMENTS_PER_BYTE 64u

#define SGF_MAX_JOINT_SETS 16u
#define SGF_MAX_JOINTS 65536u
#define SGF_MAX_TARGETS 1024u
#define SGF_MAX_IMAGE_BYTES 268435456u

/* A file up to this size is read whole, and known by its content. */
#define SGF_SMALL_FILE_BYTES 1048576u

/* Our key in `extras`, and our `asset.generator`. */
#define SGF_SIGNATURE "scenegraph"

#define SGF_LIGHTS "KHR_lights_punctual"
#define SGF_DRACO "KHR_draco_mesh_compression"
#define SGF_INSTANCING "EXT_mesh_gpu_instancing"

#endif

/* Typed arrays in buffers, read as float64: strided, sparse or normalised. */
#ifndef SGF_ACCESSORS_H
#define SGF_ACCESSORS_H

#include "gltf/read/data/buffers.h"

typedef struct sgf_component {
    unsigned code, size;
    bool is_signed;
    double unit; /* what stands for 1 when normalised; 0 for a float */
} sgf_component;

/* Elements that are known to lie inside their view. */
typedef struct sgf_array {
    sgf_view view;
    uint64_t offset, count;
    unsigned width;
    const sgf_component *component;
    bool normalized;
} sgf_array;

typedef struct sgf_accessor {
    sgf_value place;
    bool has_view; /* if not, all but the sparse elements are zero */
    sgf_array dense, sparse_indices, sparse_values;
} sgf_accessor;

/* Checks the accessor at `place`, which must have `width` numbers an element: 1 to 4, or 16. */
bool sgf_find_accessor(sgf_buffers *buffers, const sgf_value *place, unsigned width,
                       sgf_accessor *accessor);

/* The same for `count` packed elements in memory, of a componentType, which stand in for those of
 * the accessor at `place`. Only its `normalized` is used. */
bool sgf_wrap_accessor(const sgf_value *place, const void *bytes, uint32_t count, unsigned width,
                       unsigned component_type, sgf_accessor *accessor, sgf_report *report);

/* What takes an accessor's elements, a few at a time and in order. Every number is finite. */
typedef struct sgf_sink {
    void (*store)(struct sgf_sink *sink, size_t first, size_t count, const double *numbers);
    void *items;
    unsigned width;
    bool lenient;      /* a NaN or an infinity becomes 0; otherwise it fails the accessor */
    size_t not_finite; /* how many did */
    /* Vertices whose weights were far from adding up to 1, as counted by `store`. */
    size_t unbalanced;
} sgf_sink;

bool sgf_pour_accessor(sgf_buffers *buffers, const sgf_accessor *accessor, sgf_sink *sink);

/* Fills an array of count * width numbers, all finite. */
bool sgf_read_accessor(sgf_buffers *buffers, const sgf_accessor *accessor, double *numbers);

/* The box that an accessor of positions declares. `known` is false if it declares none. */
bool sgf_read_accessor_box(const sgf_value *place, bool *known, sg_vec3 *min, sg_vec3 *max,
                           sgf_report *report);

#endif

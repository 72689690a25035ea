#include "gltf/read/data/accessors.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "gltf/format.h"

/* Elements are read a batch at a time, so that nothing is allocated. */
enum { BATCH = 128, MAX_WIDTH = 16 };

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

static bool find_component(const sgf_value *owner, double code, sgf_array *array,
                           sgf_report *report) {
    static const sgf_component components[] = {{BYTE, 1, true, 127},
                                               {UNSIGNED_BYTE, 1, false, 255},
                                               {SHORT, 2, true, 32767},
                                               {UNSIGNED_SHORT, 2, false, 65535},
                                               {UNSIGNED_INT, 4, false, UINT32_MAX},
                                               {FLOAT, 4, true, 0}};
    sgf_value type = sgf_member(owner, "componentType"), flag = sgf_member(owner, "normalized");
    for (size_t i = 0; i < sizeof components / sizeof *components; i++) {
        if (code == components[i].code) {
            array->component = &components[i];
            return sgf_read_flag(&flag, &array->normalized, report);
        }
    }
    return SGF_FAIL(report, &type, "must be 5120, 5121, 5122, 5123, 5125 or 5126");
}

static bool read_component(const sgf_value *owner, sgf_array *array, sgf_report *report) {
    return find_component(owner, json_number_value(sgf_member(owner, "componentType").json), array,
                          report);
}

static bool read_count(const sgf_value *owner, uint64_t most, uint64_t *count, sgf_report *report) {
    sgf_value value = sgf_member(owner, "count");
    return sgf_require(&value, report) && sgf_read_size(&value, most, count, report) &&
           (*count > 0 || SGF_FAIL(report, &value, "must be at least 1"));
}

static size_t element_bytes(const sgf_array *array) {
    return array->width * array->component->size;
}

static bool locate(sgf_buffers *buffers, const sgf_value *owner, sgf_array *array) {
    sgf_report *report = buffers->document->report;
    sgf_value view = sgf_member(owner, "bufferView"), offset = sgf_member(owner, "byteOffset");
    if (!sgf_read_size(&offset, SGF_MAX_FILE_BYTES, &array->offset, report) ||
        !sgf_find_view(buffers, &view, &array->view))
        return false;
    size_t size = element_bytes(array);
    if (array->view.stride == 0)
        array->view.stride = size;
    if (array->view.stride < size)
        return SGF_FAIL(report, owner, "its elements are wider than its bufferView's byteStride");
    uint64_t end = array->offset + (array->count - 1) * array->view.stride + size;
    return end <= array->view.length || SGF_FAIL(report, owner,
                                                 "a count of %" PRIu64 " needs %" PRIu64
                                                 " bytes, and its bufferView has %" PRIu64,
                                                 array->count, end, array->view.length);
}

static bool find_sparse(sgf_buffers *buffers, const sgf_value *sparse, sgf_accessor *accessor) {
    sgf_report *report = buffers->document->report;
    sgf_value indices = sgf_member(sparse, "indices"), values = sgf_member(sparse, "values");
    sgf_array *index_array = &accessor->sparse_indices;
    if (!read_count(sparse, accessor->dense.count, &index_array->count, report) ||
        !read_component(&indices, index_array, report))
        return false;
    if (index_array->component->is_signed)
        return SGF_FAIL(report, &indices, "must be unsigned integers");
    index_array->width = 1;
    index_array->normalized = false;
    accessor->sparse_values = accessor->dense;
    accessor->sparse_values.count = index_array->count;
    accessor->sparse_values.offset = 0;
    return locate(buffers, &indices, index_array) &&
           locate(buffers, &values, &accessor->sparse_values);
}

bool sgf_find_accessor(sgf_buffers *buffers, const sgf_value *place, unsigned width,
                       sgf_accessor *accessor) {
    static const char *const types[] = {
        [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    sgf_report *report = buffers->document->report;
    sgf_value type = sgf_member(place, "type"), sparse = sgf_member(place, "sparse");
    *accessor = (sgf_accessor){.place = *place, .dense.width = width};
    accessor->has_view = sgf_member(place, "bufferView").json != NULL;
    if (!sgf_is_text(&type, types[width]))
        return SGF_FAIL(report, &type, "must be %s for this use", types[width]);
    return read_component(place, &accessor->dense, report) &&
           read_count(place, SGF_MAX_KEY_NUMBERS, &accessor->dense.count, report) &&
           (!accessor->has_view || locate(buffers, place, &accessor->dense)) &&
           (!sparse.json || find_sparse(buffers, &sparse, accessor));
}

bool sgf_wrap_accessor(const sgf_value *place, const void *bytes, uint32_t count, unsigned width,
                       unsigned component_type, sgf_accessor *accessor, sgf_report *report) {
    *accessor = (sgf_accessor){*place, .has_view = true, .dense = {.count = count, .width = width}};
    if (!find_component(place, component_type, &accessor->dense, report))
        return false;
    accessor->dense.view = (sgf_view){.stride = element_bytes(&accessor->dense), .unpacked = bytes};
    return true;
}

static double normalized(const sgf_array *array, double number) {
    double unit = array->component->unit;
    if (!array->normalized || unit == 0)
        return number;
    return number < -unit ? -1 : number / unit;
}

static float decode_float(const unsigned char *bytes) {
    uint32_t word = sgf_word_at(bytes);
    float number;
    memcpy(&number, &word, sizeof number);
    return number;
}

static inline double decode(unsigned code, const unsigned char *bytes, size_t place) {
    if (code == FLOAT)
        return decode_float(bytes + place * 4);
    if (code == UNSIGNED_INT)
        return sgf_word_at(bytes + place * 4);
    if (code == BYTE || code == UNSIGNED_BYTE)
        return bytes[place] - (code == BYTE && bytes[place] > INT8_MAX ? 256 : 0);
    int number = bytes[place * 2] + 256 * bytes[place * 2 + 1];
    return number - (code == SHORT && number > INT16_MAX ? 65536 : 0);
}

/* The commonest types get a loop of their own, with `code` a constant in it. */
static inline void decode_all(const sgf_array *array, unsigned code, const unsigned char *bytes,
                              size_t count, double *numbers) {
    size_t stride = (size_t)array->view.stride, width = array->width;
    if (stride == element_bytes(array)) {
        width *= count;
        count = 1;
    }
    for (size_t i = 0; i < count; i++, bytes += stride)
        for (size_t j = 0; j < width; j++)
            *numbers++ =
                code == FLOAT ? decode(code, bytes, j) : normalized(array, decode(code, bytes, j));
}

/* At most BATCH elements. */
static bool read_batch(sgf_buffers *buffers, const sgf_array *array, size_t first, size_t count,
                       double *numbers) {
    unsigned char spare[BATCH * SGF_MAX_STRIDE];
    size_t stride = (size_t)array->view.stride;
    const unsigned char *bytes =
        sgf_read_view(buffers, &array->view, array->offset + (uint64_t)first * stride,
                      (count - 1) * stride + element_bytes(array), spare);
    if (!bytes)
        return false;
    unsigned code = array->component->code;
    if (code == FLOAT)
        decode_all(array, FLOAT, bytes, count, numbers);
    else if (code == UNSIGNED_SHORT)
        decode_all(array, UNSIGNED_SHORT, bytes, count, numbers);
    else
        decode_all(array, code, bytes, count, numbers);
    return true;
}

static size_t batch_from(size_t done, uint64_t count) {
    return count - done < BATCH ? (size_t)(count - done) : BATCH;
}

static bool deliver(sgf_buffers *buffers, const sgf_accessor *accessor, sgf_sink *sink,
                    size_t first, size_t count, double *numbers) {
    size_t width = accessor->dense.width;
    for (size_t i = 0; accessor->dense.component->code == FLOAT && i < count * width; i++) {
        if (isfinite(numbers[i]))
            continue;
        if (!sink->lenient)
            return SGF_FAIL(buffers->document->report, &accessor->place,
                            "element %zu is NaN or infinite", first + i / width);
        numbers[i] = 0;
        sink->not_finite++;
    }
    sink->store(sink, first, count, numbers);
    return true;
}

/* The sparse elements, in order, a batch at a time. */
typedef struct overrides {
    double indices[BATCH], values[BATCH * MAX_WIDTH], previous;
    size_t done;
} overrides;

/* Puts those that fall among `count` elements from `first` in their places. */
static bool override(sgf_buffers *buffers, const sgf_accessor *accessor, overrides *o, size_t first,
                     size_t count, double *numbers) {
    size_t width = accessor->dense.width;
    for (; o->done < accessor->sparse_indices.count; o->done++) {
        size_t at = o->done % BATCH, batch = batch_from(o->done, accessor->sparse_indices.count);
        if (at == 0 &&
            !(read_batch(buffers, &accessor->sparse_indices, o->done, batch, o->indices) &&
              read_batch(buffers, &accessor->sparse_values, o->done, batch, o->values)))
            return false;
        double index = o->indices[at];
        if (index <= o->previous || index >= (double)accessor->dense.count) {
            sgf_value sparse = sgf_member(&accessor->place, "sparse");
            sgf_value place = sgf_member(&sparse, "indices");
            return SGF_FAIL(buffers->document->report, &place,
                            "index %.0f is out of range or out of order", index);
        }
        if ((size_t)index >= first + count)
            break;
        o->previous = index;
        memcpy(numbers + ((size_t)index - first) * width, o->values + at * width,
               width * sizeof(double));
    }
    return true;
}

bool sgf_pour_accessor(sgf_buffers *buffers, const sgf_accessor *accessor, sgf_sink *sink) {
    double numbers[BATCH * MAX_WIDTH];
    overrides sparse;
    sparse.previous = -1;
    sparse.done = 0;
    for (size_t done = 0; done < accessor->dense.count; done += BATCH) {
        size_t batch = batch_from(done, accessor->dense.count);
        if (!accessor->has_view)
            memset(numbers, 0, batch * accessor->dense.width * sizeof(double));
        if ((accessor->has_view && !read_batch(buffers, &accessor->dense, done, batch, numbers)) ||
            !override(buffers, accessor, &sparse, done, batch, numbers) ||
            !deliver(buffers, accessor, sink, done, batch, numbers))
            return false;
    }
    return true;
}

static void store_doubles(sgf_sink *sink, size_t first, size_t count, const double *numbers) {
    memcpy((double *)sink->items + first * sink->width, numbers,
           count * sink->width * sizeof(double));
}

bool sgf_read_accessor(sgf_buffers *buffers, const sgf_accessor *accessor, double *numbers) {
    return sgf_pour_accessor(buffers, accessor,
                             &(sgf_sink){store_doubles, numbers, .width = accessor->dense.width});
}

static bool read_corner(const sgf_value *value, const sgf_array *array, sg_vec3 *corner,
                        sgf_report *report) {
    double n[3] = {0};
    if (!sgf_read_numbers(value, 3, n, report))
        return false;
    *corner = (sg_vec3){normalized(array, n[0]), normalized(array, n[1]), normalized(array, n[2])};
    return true;
}

bool sgf_read_accessor_box(const sgf_value *place, bool *known, sg_vec3 *min, sg_vec3 *max,
                           sgf_report *report) {
    sgf_value low = sgf_member(place, "min"), high = sgf_member(place, "max");
    sgf_array array = {0};
    *known = low.json && high.json;
    return !*known ||
           (read_component(place, &array, report) && read_corner(&low, &array, min, report) &&
            read_corner(&high, &array, max, report));
}

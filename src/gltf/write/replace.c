/* The file may be damaged or very large, so it is not parsed. One pass over its bytes notes the
 * members of the top levels. */
#include "gltf/write/replace.h"

#include "gltf/file.h"
#include "gltf/format.h"
#include "gltf/glb.h"
#include "gltf/write/document.h"

enum { WORD_CAPACITY = 16, CHUNK_BYTES = 16384 };

typedef struct scan {
    char word[WORD_CAPACITY];   /* the start of the latest string */
    char member[WORD_CAPACITY]; /* the document's member that is being read */
    size_t word_length, depth;
    bool in_string, escaped;
    bool at_generator; /* the next string is its value */
    bool at_version;   /* and the next digits are those of our format */
    unsigned version;
    bool is_signed, is_foreign;
} scan;

static bool is_never_written(const char *member) {
    static const char *const members[] = {"meshes", "animations", "bufferViews", "materials",
                                          "images", "skins",      "textures"};
    for (size_t i = 0; i < sizeof members / sizeof *members; i++)
        if (!strcmp(member, members[i]))
            return true;
    return false;
}

static void scan_string(scan *s, char byte) {
    s->in_string = s->escaped || byte != '"';
    s->escaped = !s->escaped && byte == '\\';
    if (s->in_string && s->word_length < WORD_CAPACITY - 1)
        s->word[s->word_length++] = byte;
    if (s->in_string)
        return;
    s->word[s->word_length] = '\0';
    s->is_signed |= s->at_generator && !strcmp(s->word, SGF_SIGNATURE);
    s->at_generator = false;
}

static void scan_byte(scan *s, char byte) {
    if (s->in_string) {
        scan_string(s, byte);
    } else if (byte == '"') {
        s->in_string = true;
        s->word_length = 0;
        s->at_version = false;
    } else if (byte == '{' || byte == '[') {
        s->depth++;
    } else if (byte == '}' || byte == ']') {
        s->depth -= s->depth > 0;
    } else if (byte == ':' && s->depth == 1) {
        memcpy(s->member, s->word, sizeof s->member);
        s->is_foreign |= is_never_written(s->member);
    } else if (byte == ':' && s->depth == 2) {
        s->at_generator = !strcmp(s->member, "asset") && !strcmp(s->word, "generator");
    } else if (byte == ':' && s->depth == 3) {
        s->at_version = !strcmp(s->member, "extras") && !strcmp(s->word, "version");
    } else if (s->at_version && byte >= '0' && byte <= '9') {
        s->version = 10 * s->version + (unsigned)(byte - '0');
        s->is_foreign |= s->version > SG_FORMAT_VERSION; /* we could not write all that it holds */
    } else if (byte == ',' && s->depth == 2) {
        s->is_foreign |= !strcmp(s->member, "scenes");
    }
}

static bool scan_file(const sgf_file *file, bool *is_ours, sgf_report *report) {
    char chunk[CHUNK_BYTES];
    uint64_t start = 0, end = file->size;
    size_t size = end < SGF_GLB_PREFIX_BYTES ? (size_t)end : SGF_GLB_PREFIX_BYTES;
    if (!sgf_file_read(file, 0, size, chunk, NULL, report))
        return false;
    if (size >= strlen("glTF") && !memcmp(chunk, "glTF", strlen("glTF"))) {
        start = size;
        uint64_t claimed = size < SGF_GLB_PREFIX_BYTES ? 0 : sgf_glb_json_length(chunk);
        end = claimed < end - start ? start + claimed : end;
    }
    scan s = {0};
    *is_ours = true;
    for (uint64_t at = start; at < end && !s.is_foreign; at += size) {
        size = end - at < sizeof chunk ? (size_t)(end - at) : sizeof chunk;
        if (!sgf_file_read(file, at, size, chunk, NULL, report))
            return false;
        for (size_t i = 0; i < size; i++)
            scan_byte(&s, chunk[i]);
        bool is_cut_in_signature = at == start && size < strlen(SGF_DOCUMENT_START) &&
                                   !memcmp(chunk, SGF_DOCUMENT_START, size);
        *is_ours = !s.is_foreign && (s.is_signed || is_cut_in_signature);
    }
    return true;
}

bool sgf_check_replaceable(const char *path, sgf_report *report) {
    if (!sgf_is_occupied(path))
        return true;
    sgf_file file = {0};
    sgf_report reading = {SG_OK, ""};
    bool is_ours = false;
    bool readable = sgf_file_open(&file, path, &reading) && scan_file(&file, &is_ours, &reading);
    sgf_file_close(&file);
    return (readable && is_ours) ||
           SGF_FAIL(report, NULL,
                    "refusing to overwrite a file that scenegraph did not write%s%s%s; "
                    "pass {Overwrite = true} to replace it",
                    readable ? "" : " (", reading.message, readable ? "" : ")");
}

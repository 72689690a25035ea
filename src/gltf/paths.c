#include "gltf/paths.h"

#include <stdio.h>
#include <string.h>

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

void sgf_tidy_path(const char *path, size_t length, char *tidied) {
    size_t used = 0;
    if (length > 0 && is_separator(path[0]))
        tidied[used++] = '/';
    size_t kept = used; /* what no ".." can take away */
    for (size_t start = 0, end; start < length; start = end + 1) {
        for (end = start; end < length && !is_separator(path[end]);)
            end++;
        size_t size = end - start;
        bool up = size == 2 && !memcmp(path + start, "..", 2);
        if (up && used > kept) {
            for (used--; used > kept && tidied[used - 1] != '/';)
                used--;
        } else if (size > 1 || (size == 1 && path[start] != '.')) {
            memcpy(tidied + used, path + start, size);
            used += size;
            tidied[used++] = '/';
            kept = up ? used : kept;
        }
    }
    tidied[used] = '\0';
}

size_t sgf_folder_length(const char *path) {
    size_t length = strlen(path);
    while (length > 0 && !is_separator(path[length - 1]))
        length--;
    return length;
}

bool sgf_is_absolute(const char *path) {
    return is_separator(path[0]) || path[strcspn(path, ":/\\")] == ':';
}

static void drop_last_slash(char *path) {
    if (path[0] != '\0')
        path[strlen(path) - 1] = '\0';
}

bool sgf_join_path(const char *base, const char *way, size_t length, char path[SG_PATH_CAPACITY]) {
    size_t folder = base ? sgf_folder_length(base) : 0;
    if (folder + length + 2 > SG_PATH_CAPACITY)
        return false;
    char joined[SG_PATH_CAPACITY];
    memcpy(joined, base ? base : "", folder);
    memcpy(joined + folder, way, length);
    joined[folder + length] = '\0';
    memcpy(path, joined, folder + length + 1);
    if (!base)
        return true;
    sgf_tidy_path(way, length, path + folder);
    if (strncmp(path + folder, "../", 3) == 0)
        sgf_tidy_path(joined, folder + length, path);
    drop_last_slash(path);
    return true;
}

bool sgf_find_way(const char *base, const char *path, char way[SG_PATH_CAPACITY]) {
    char from[SG_PATH_CAPACITY], to[SG_PATH_CAPACITY];
    if (strlen(base) + 2 > sizeof from || strlen(path) + 2 > sizeof to)
        return false;
    sgf_tidy_path(base, sgf_folder_length(base), from);
    sgf_tidy_path(path, strlen(path), to);
    drop_last_slash(to);
    size_t common = 0, used = 0;
    for (size_t i = 0; from[i] != '\0' && from[i] == to[i]; i++)
        common = from[i] == '/' ? i + 1 : common;
    if ((common == 0 && (sgf_is_absolute(from) || sgf_is_absolute(to))) ||
        strncmp(from + common, "../", 3) == 0)
        return false;
    for (size_t i = common; from[i] != '\0' && used + 3 < SG_PATH_CAPACITY; i++)
        used += from[i] == '/' ? (size_t)snprintf(way + used, 4, "../") : 0;
    size_t room = SG_PATH_CAPACITY - used;
    return (size_t)snprintf(way + used, room, "%s", to + common) < room;
}

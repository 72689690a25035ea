/* The disk's calls on a volume that cannot say where an open file is, as a RAM disk cannot. It
 * prints the step that fails, or "done". The folder must hold a file called "model". */
#include <stdio.h>
#include <windows.h>

#define GetFinalPathNameByHandleW(...) ((void)file, SetLastError(ERROR_INVALID_FUNCTION), 0)
#include "platform/windows/disk.c" // NOLINT(bugprone-suspicious-include)

static const char *try_all(void) {
    char resolved[SG_PATH_CAPACITY], absolute[SG_PATH_CAPACITY], bytes[4] = "";
    sg_disk_status status;
    intptr_t handle;
    if (sg_disk_resolve("absent", resolved) != ENOENT)
        return "absent";
    if (sg_disk_resolve("folder/../model", resolved) || sg_disk_absolute("model", absolute) ||
        strcmp(resolved, absolute) != 0)
        return "resolve";
    if (sg_disk_replace("model", "new", 3))
        return "replace";
    if (sg_disk_open(resolved, true, &handle, &status) || sg_disk_read(handle, 0, 3, bytes))
        return "read";
    sg_disk_close(handle);
    return strcmp(bytes, "new") == 0 ? "done" : "content";
}

int main(void) {
    puts(try_all());
    return 0;
}

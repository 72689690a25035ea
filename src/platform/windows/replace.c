#include "platform/disk.h"

#include <errno.h>
#include <stdio.h>

#include "platform/windows/names.h"

#include <aclapi.h>

enum { MOST_ATTEMPTS = 10000, LONGEST_WRITE = 1 << 30 };

static int create_temporary(const char *folder, wchar_t name[SG_PATH_CAPACITY], HANDLE *file) {
    int error = EEXIST;
    for (int attempt = 0; attempt < MOST_ATTEMPTS && error == EEXIST; attempt++) {
        char path[SG_PATH_CAPACITY + 64];
        (void)snprintf(path, sizeof path, "%s/.scenegraph-%lu-%d.tmp", folder,
                       GetCurrentProcessId(), attempt);
        error = sg_widen_path(path, name);
        if (error)
            return error;
        *file = CreateFileW(name, GENERIC_WRITE, 0, NULL, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
        error = *file == INVALID_HANDLE_VALUE ? sg_last_error() : 0;
    }
    return error;
}

/* As far as the volume and our rights allow. ReplaceFile does this too, but it renames twice, and
 * in between there is no file. */
static void keep_security(const wchar_t *old, const wchar_t *temporary) {
    PSECURITY_DESCRIPTOR security;
    if (GetNamedSecurityInfoW(old, SE_FILE_OBJECT,
                              OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION, NULL, NULL,
                              NULL, NULL, &security) != ERROR_SUCCESS)
        return;
    SetFileSecurityW(temporary, OWNER_SECURITY_INFORMATION, security);
    SetFileSecurityW(temporary, DACL_SECURITY_INFORMATION, security);
    LocalFree(security);
}

static int write_all(HANDLE file, const char *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        DWORD written;
        if (!WriteFile(file, bytes + done, (DWORD)min(length - done, LONGEST_WRITE), &written,
                       NULL))
            return sg_last_error();
        done += written;
    }
    return FlushFileBuffers(file) ? 0 : sg_last_error();
}

static int replace(const char *path, bool exists, const void *bytes, size_t length) {
    char folder[SG_PATH_CAPACITY];
    wchar_t target[SG_PATH_CAPACITY], temporary[SG_PATH_CAPACITY];
    HANDLE file;
    int error = sg_widen_path(path, target);
    if (!error && exists && GetFileAttributesW(target) & FILE_ATTRIBUTE_READONLY)
        error = EACCES;
    if (!error)
        error = sg_disk_folder(path, folder);
    if (!error)
        error = create_temporary(folder, temporary, &file);
    if (error)
        return error;
    if (exists)
        keep_security(target, temporary);
    error = write_all(file, bytes, length);
    if (!CloseHandle(file) && !error)
        error = sg_last_error();
    if (!error &&
        !MoveFileExW(temporary, target, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
        error = sg_last_error();
    if (error)
        DeleteFileW(temporary);
    return error;
}

int sg_disk_replace(const char *path, const void *bytes, size_t length) {
    sg_disk_status old;
    int error = sg_disk_stat(path, &old);
    if (error)
        return error == ENOENT ? replace(path, false, bytes, length) : error;
    if (old.kind != SG_DISK_FILE)
        return SG_DISK_NOT_REGULAR;
    char resolved[SG_PATH_CAPACITY];
    error = sg_disk_resolve(path, resolved);
    return error ? error : replace(resolved, true, bytes, length);
}

#include "platform/disk.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

#include "platform/windows/names.h"

/* Windows counts time in tenths of a microsecond, from 1601. */
#define TICKS_BEFORE_1970 UINT64_C(116444736000000000)
enum { NANOSECONDS_A_TICK = 100, LONGEST_READ = 1 << 30 };

/* Others may go on writing, renaming and deleting it. With no `access`, it can only be asked about.
 * The flag for backups lets a folder be opened. */
static int open_existing(const char *path, DWORD access, HANDLE *file) {
    wchar_t wide[SG_PATH_CAPACITY];
    int error = sg_widen_path(path, wide);
    if (error)
        return error;
    *file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                        OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return *file == INVALID_HANDLE_VALUE ? sg_last_error() : 0;
}

static uint64_t from_halves(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static int status_of(HANDLE file, sg_disk_status *status) {
    BY_HANDLE_FILE_INFORMATION found;
    *status = (sg_disk_status){.kind = SG_DISK_OTHER};
    if (GetFileType(file) != FILE_TYPE_DISK)
        return 0;
    if (!GetFileInformationByHandle(file, &found))
        return sg_last_error();
    FILE_BASIC_INFO basic = {0}; /* stays zero on a volume that does not keep it */
    GetFileInformationByHandleEx(file, FileBasicInfo, &basic, sizeof basic);
    FILETIME written = found.ftLastWriteTime;
    uint64_t ticks = from_halves(written.dwHighDateTime, written.dwLowDateTime);
    *status = (sg_disk_status){
        .kind = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? SG_DISK_FOLDER : SG_DISK_FILE,
        .size = from_halves(found.nFileSizeHigh, found.nFileSizeLow),
        .device = found.dwVolumeSerialNumber,
        .inode = from_halves(found.nFileIndexHigh, found.nFileIndexLow),
        .modified = (ticks - TICKS_BEFORE_1970) * NANOSECONDS_A_TICK,
        .changed = (uint64_t)basic.ChangeTime.QuadPart,
    };
    return 0;
}

/* Whether the file, or a folder above it, is a symbolic link or a junction. It cuts `wide` short.
 */
static bool crosses_link(wchar_t *wide) {
    const wchar_t *drive_end = wide + wcslen(L"\\\\?\\C:");
    for (wchar_t *end = wide + wcslen(wide); end && end > drive_end; end = wcsrchr(wide, L'\\')) {
        *end = L'\0';
        DWORD attributes = GetFileAttributesW(wide);
        if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT)
            return true;
    }
    return false;
}

/* Where the file that was opened as `given` really is. Some volumes, such as RAM disks, cannot say.
 * There the absolute path is the answer, provided that no link on it could lead elsewhere. */
static int final_path(HANDLE file, const char *given, char path[SG_PATH_CAPACITY]) {
    wchar_t wide[SG_PATH_CAPACITY];
    DWORD length = GetFinalPathNameByHandleW(file, wide, SG_PATH_CAPACITY, FILE_NAME_NORMALIZED);
    if (length > 0)
        return length < SG_PATH_CAPACITY ? sg_narrow_path(wide, path) : ENAMETOOLONG;
    int error = sg_widen_path(given, wide);
    if (!error)
        error = sg_narrow_path(wide, path);
    return error || !crosses_link(wide) ? error : EACCES;
}

int sg_disk_stat(const char *path, sg_disk_status *status) {
    HANDLE file;
    int error = open_existing(path, 0, &file);
    if (error) {
        *status = (sg_disk_status){.kind = SG_DISK_OTHER};
        return error == SG_DISK_NOT_REGULAR ? 0 : error;
    }
    error = status_of(file, status);
    CloseHandle(file);
    return error;
}

static int check_not_swapped(HANDLE file, const char *resolved) {
    char opened[SG_PATH_CAPACITY];
    int error = final_path(file, resolved, opened);
    return error || strcmp(opened, resolved) == 0 ? error : EACCES;
}

int sg_disk_open(const char *path, bool resolved, intptr_t *handle, sg_disk_status *status) {
    HANDLE file;
    int error = open_existing(path, GENERIC_READ, &file);
    if (error)
        return error;
    error = status_of(file, status);
    if (!error && resolved)
        error = check_not_swapped(file, path);
    if (error)
        CloseHandle(file);
    else
        *handle = (intptr_t)file;
    return error;
}

int sg_disk_read(intptr_t handle, uint64_t offset, size_t length, void *bytes) {
    for (size_t done = 0; done < length;) {
        uint64_t at = offset + done;
        OVERLAPPED place = {.Offset = (DWORD)at, .OffsetHigh = (DWORD)(at >> 32)};
        DWORD got = 0, wanted = (DWORD)min(length - done, LONGEST_READ);
        if (!ReadFile((HANDLE)handle, (char *)bytes + done, wanted, &got, &place) &&
            GetLastError() != ERROR_HANDLE_EOF)
            return sg_last_error();
        if (got == 0)
            return SG_DISK_TRUNCATED;
        done += got;
    }
    return 0;
}

void sg_disk_close(intptr_t handle) {
    CloseHandle((HANDLE)handle);
}

int sg_disk_absolute(const char *path, char absolute[SG_PATH_CAPACITY]) {
    wchar_t wide[SG_PATH_CAPACITY];
    int error = sg_widen_path(path, wide);
    return error ? error : sg_narrow_path(wide, absolute);
}

int sg_disk_resolve(const char *path, char resolved[SG_PATH_CAPACITY]) {
    HANDLE file;
    int error = open_existing(path, 0, &file);
    if (error)
        return error;
    error = final_path(file, path, resolved);
    CloseHandle(file);
    return error;
}

/* By way of the absolute path, which settles C:file and a byte of a code page that looks like \. */
int sg_disk_folder(const char *path, char folder[SG_PATH_CAPACITY]) {
    int error = sg_disk_absolute(path, folder);
    char *slash = error ? NULL : strrchr(folder, '/');
    if (slash) {
        bool is_drive = slash > folder && slash[-1] == ':';
        slash[is_drive] = '\0';
    }
    return error;
}

void sg_disk_explain(int error, char *text, size_t capacity) {
    /* Windows keeps this buffer for each thread. */
    (void)snprintf(text, capacity, "%s", strerror(error));
}

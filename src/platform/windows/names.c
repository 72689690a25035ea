#include "platform/windows/names.h"

#include <errno.h>
#include <string.h>
#include <wchar.h>

static const wchar_t LONG_FORM[] = L"\\\\?\\", LONG_SHARE[] = L"\\\\?\\UNC\\";
static const wchar_t DEVICE[] = L"\\\\.\\", SHARE[] = L"\\\\";

/* What follows `start` in `text`, or NULL if it starts otherwise. */
static const wchar_t *after(const wchar_t *start, const wchar_t *text) {
    size_t length = wcslen(start);
    return wcsncmp(text, start, length) == 0 ? text + length : NULL;
}

static int join(const wchar_t *start, const wchar_t *rest, wchar_t wide[SG_PATH_CAPACITY]) {
    size_t length = wcslen(start), more = wcslen(rest) + 1;
    if (length + more > SG_PATH_CAPACITY)
        return ENAMETOOLONG;
    wmemcpy(wide, start, length);
    wmemcpy(wide + length, rest, more);
    return 0;
}

int sg_widen_path(const char *path, wchar_t wide[SG_PATH_CAPACITY]) {
    if (!path[0])
        return ENOENT;
    /* Lua's own interpreter hands on its arguments in the code page. */
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, SG_PATH_CAPACITY) &&
        !MultiByteToWideChar(CP_ACP, 0, path, -1, wide, SG_PATH_CAPACITY))
        return ENAMETOOLONG;
    wchar_t full[SG_PATH_CAPACITY];
    DWORD length = GetFullPathNameW(wide, SG_PATH_CAPACITY, full, NULL);
    if (length == 0 || length >= SG_PATH_CAPACITY)
        return length ? ENAMETOOLONG : sg_last_error();
    if (after(DEVICE, full))
        return SG_DISK_NOT_REGULAR;
    if (after(LONG_FORM, full))
        return join(L"", full, wide);
    const wchar_t *share = after(SHARE, full);
    return share ? join(LONG_SHARE, share, wide) : join(LONG_FORM, full, wide);
}

int sg_narrow_path(const wchar_t *wide, char path[SG_PATH_CAPACITY]) {
    const wchar_t *share = after(LONG_SHARE, wide), *local = after(LONG_FORM, wide);
    const wchar_t *rest = share ? share : local ? local : wide;
    int start = share ? 2 : 0;
    path[0] = path[1] = '/';
    if (!WideCharToMultiByte(CP_UTF8, 0, rest, -1, path + start, SG_PATH_CAPACITY - start, NULL,
                             NULL))
        return ENAMETOOLONG;
    for (char *c = strchr(path, '\\'); c; c = strchr(c, '\\'))
        *c = '/';
    return 0;
}

int sg_last_error(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_TOO_MANY_OPEN_FILES:
        return EMFILE;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    default:
        return EIO;
    }
}

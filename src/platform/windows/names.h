/* Our paths and errors, to and from those of Windows. */
#ifndef SG_PLATFORM_WINDOWS_NAMES_H
#define SG_PLATFORM_WINDOWS_NAMES_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "platform/disk.h"

/* An absolute path that starts with \\?\, which lifts the limit of 260 characters. The name of a
 * device or a pipe, such as NUL or \\.\pipe\x, gives SG_DISK_NOT_REGULAR. */
int sg_widen_path(const char *path, wchar_t wide[SG_PATH_CAPACITY]);

/* The reverse, as C:/folder/file or //server/share/file. */
int sg_narrow_path(const wchar_t *wide, char path[SG_PATH_CAPACITY]);

/* GetLastError as an errno value, and never 0. */
int sg_last_error(void);

#endif

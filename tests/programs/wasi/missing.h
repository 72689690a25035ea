/* What src/platform/posix calls and WASI lacks. The game keeps its saves in memory, so these only
 * have to compile. */
#ifndef TESTS_PROGRAMS_WASI_MISSING_H
#define TESTS_PROGRAMS_WASI_MISSING_H

#define realpath(path, resolved) ((void)(path), (void)(resolved), errno = ENOSYS, (char *)0)
#define fchown(descriptor, user, group) ((void)(descriptor), (void)(user), (void)(group), -1)
#define fchmod(descriptor, mode) (void)0
#define _WASI_EMULATED_GETPID

#endif

/* Whether a save may replace the file that is in its place. */
#ifndef SGF_WRITE_REPLACE_H
#define SGF_WRITE_REPLACE_H

#include "gltf/report.h"

/* True if there is no file, an empty one, or one that we wrote, even if that was cut short. Another
 * tool may keep our extras, but it signs the file, or adds what we never write. */
bool sgf_check_replaceable(const char *path, sgf_report *report);

#endif

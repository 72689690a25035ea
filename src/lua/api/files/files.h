/* What the source files that implement Load and Save share. */
#ifndef SG_LUA_API_FILES_FILES_H
#define SG_LUA_API_FILES_FILES_H

#include "lua/persist/assets.h"
#include "lua/persist/records/records.h"
#include "lua/support/arguments.h"

/* Each of these reads an argument, or an option that is nil if it was not given. */
const char *sgl_check_path(lua_State *L, int index, const char *name);
void sgl_check_callback(lua_State *L, int index, const char *name);

/* Tells `scenegraph view --watch`, if it is listening, of a file on the disk that the program has
 * read or written. Like an allocation, it can raise or run a finalizer. */
void sgl_note_file(lua_State *L, const char *path, const char *how);

/* For `how`. Each is the registry's key for a set of paths, which exists only while it listens. */
#define SGL_FILE_READ "scenegraph.files_read"
#define SGL_FILE_WRITTEN "scenegraph.files_written"

/* Pushes nil and "path: cause", and returns 2. */
int sgl_push_failure(lua_State *L, const char *path, const char *cause);

/* Pushes and returns the cause of a failure whose error is on top of the stack. An error of false
 * stands for what the report says. */
const char *sgl_push_cause(lua_State *L, const sgf_report *report);

/* Appends the texts to the list on top of the stack: all of them, or only the losses. */
void sgl_list_problems(lua_State *L, const sg_problems *problems, bool only_losses);

/* Replaces such a list with a text that names the first few, and returns that. */
const char *sgl_summarize_problems(lua_State *L);

/* sources.c. A source is a table that says how a file was loaded, for its models to do the same:
 *   asset    its userdata
 *   classes  the catalogue of runtime/catalogue.lua
 *   root, read   Load's options */

/* Reads a file as the source at `like` says, and pushes its asset's userdata. On failure it returns
 * NULL, with the report filled in. */
sg_asset *sgl_read_asset(lua_State *L, int view, int like, const char *path, sgf_reading reading,
                         sgf_report *report);

/* Opens the model files of the source's asset, and gives each a source like it. */
bool sgl_open_model_files(lua_State *L, int view, int source, sgf_report *report);

/* Pushes the library of one of those files. */
void sgl_push_file_library(lua_State *L, int view, int source, sg_asset *file);

/* Pushes a new list of the problems of an asset and of its load. */
void sgl_push_problems(lua_State *L, const sg_asset *asset, bool only_losses);

/* objects.c */
extern const sgl_object_types sgl_library_objects;

void sgl_open_loading(lua_State *L);
void sgl_open_saving(lua_State *L);

#endif

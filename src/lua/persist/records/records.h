/* The Lua part of a file's records: `Data`, components, and a game's timers, subscriptions and
 * routines. The engine (src/save) has the rest. These raise as the encoder and the decoder do. */
#ifndef SG_LUA_PERSIST_RECORDS_RECORDS_H
#define SG_LUA_PERSIST_RECORDS_RECORDS_H

#include "lua/persist/values/decoder.h"
#include "lua/persist/values/encoder.h"

/* Writes every record, after sg_begin_save. The caller then calls sg_finish_save. */
void sgl_pack_records(sgl_encoder *e);

/* Gives the entities of a scene that the engine has built their components and `Data`. The
 * components are in the innermost batch, and no hook has run. It pushes what the simulation
 * entity's `Data` is to gain, or nil. */
void sgl_unpack_records(sgl_decoder *d);

/* Adds the table at `data` to the simulation entity's `Data`. A level replaces nothing there. If it
 * raises, nothing has changed. */
void sgl_merge_root_data(sgl_decoder *d, int data);

/* fields.c */

/* Gives the component at `object` the fields that its entry in the file has. */
void sgl_fill_component(sgl_decoder *d, sg_item entry, int object);

/* Gives the component at `object` the fields in the table at `fields`, which may be nil, and then
 * copies of its class's tables for those that it lacks. */
void sgl_set_fields(sgl_decoder *d, int object, int fields);

/* activities.c */

/* Pushes a list that describes the world's activities, and surveys it. Those that cannot be stored
 * are noted as losses. `restarting` gets each component whose OnSimulate is to start again. */
void sgl_survey_activities(sgl_encoder *e, int restarting);

void sgl_unpack_activities(sgl_decoder *d);

#endif

/* What to suggest to a script that uses another engine's name for one of our members. */
#ifndef SG_LUA_SUPPORT_SYNONYMS_H
#define SG_LUA_SUPPORT_SYNONYMS_H

/* Words that follow "did you mean", or NULL. `type` is the name of an sgl_type. */
const char *sgl_find_synonym(const char *type, const char *name);

#endif

/* Which of glTF's extensions are read, which a file can do without, and which refuse it. */
#ifndef SGF_EXTENSIONS_H
#define SGF_EXTENSIONS_H

#include "gltf/read/data/document.h"

/* Fails if the document requires one that changes more than how a mesh looks, and is not read. */
bool sgf_check_extensions(const sgf_document *document);

/* Lists those that are passed over among the asset's problems. */
bool sgf_note_extensions(const sgf_document *document);

bool sgf_requires_extension(const sgf_document *document, const char *name);

#endif

// An entry of a list in a scene file, between being read and being stored.
#ifndef LP_CODEC_ENTRY_H
#define LP_CODEC_ENTRY_H

#include "codec/values.h"

typedef struct lp_entry {
    lp_kind kind;
    lp_handle item; // the imported one that it changes, if any
    lp_any_def def;
    uint64_t given, derived; // a bit for each field: it was in the file; it follows from others that were
    char made_id[32];
} lp_entry;

bool lp_gave(const lp_entry *e, const char *key);

// Adds the item, or replaces the imported one.
lp_status lp_store_entry(lp_reader *r, lp_entry *e);

// Has a material's texture read, and takes the colour from that if none is given.
lp_status lp_prepare_material(lp_reader *r, lp_entry *e, const char *id);

// Works out what a light's keys imply about its others, and has its profile read.
lp_status lp_prepare_light(lp_reader *r, lp_entry *e, const lp_value *object);

// A ball that has only a size takes its radius from that.
lp_status lp_prepare_ball(const lp_reader *r, lp_entry *e);

// These also act on the keys that are no field of a def.
lp_status lp_store_light(lp_reader *r, lp_entry *e, const lp_value *object);
lp_status lp_store_mesh(lp_reader *r, lp_entry *e);

#endif

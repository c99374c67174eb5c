// The fingerprint is taken from the values themselves, never from a count of edits, so no edit can be missed. It
// takes in every field that is not text, so no new field can be forgotten either.
#include "base/hash.h"
#include "plan/cells.h"
#include "scene/materials.h"

static uint64_t hash_point(uint64_t hash, lp_vec2 p)
{
    return lp_hash_number(lp_hash_number(hash, p.x), p.z);
}

static uint64_t hash_ring(uint64_t hash, lp_ring ring)
{
    for (int i = 0; i < ring.count; i++) hash = hash_point(hash, ring.points[i]);
    return lp_hash(hash, (uint64_t)ring.count);
}

static uint64_t hash_fields(uint64_t hash, const lp_field *fields, const void *def)
{
    for (const lp_field *f = fields; f->key; f++) {
        switch (f->type) {
        case LP_FIELD_NUMBER: hash = lp_hash_number(hash, *LP_FIELD(double, def, f)); break;
        case LP_FIELD_BOOL: hash = lp_hash(hash, *LP_FIELD(bool, def, f)); break;
        case LP_FIELD_CHOICE: hash = lp_hash(hash, *LP_FIELD(unsigned, def, f)); break;
        case LP_FIELD_VEC2: hash = hash_point(hash, *LP_FIELD(lp_vec2, def, f)); break;
        case LP_FIELD_RING: hash = hash_ring(hash, *LP_FIELD(lp_ring, def, f)); break;
        case LP_FIELD_RINGS:
            for (int i = 0; i < LP_FIELD(lp_rings, def, f)->count; i++)
                hash = hash_ring(hash, LP_FIELD(lp_rings, def, f)->rings[i]);
            break;
        case LP_FIELD_GROUP: hash = hash_fields(hash, f->group, def); break;
        default: break;
        }
    }
    return hash;
}

uint64_t lp_cells_fingerprint(const lp_scene *scene, const lp_level_def *level, const lp_contents *contents)
{
    static const lp_kind kinds[] = { LP_ROOMS, LP_WALLS, LP_BOUNDARIES, LP_OPENINGS, LP_BODIES };
    uint64_t hash = lp_hash_number(scene->settings->plan.clear_interior_glass, level->height);
    for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++) {
        LP_EACH (const int32_t, slot, contents->of[kinds[k]]) {
            const void *def = lp_slot_def(scene, kinds[k], *slot);
            hash = hash_fields(lp_hash(hash, k << 24 | (uint32_t)*slot), lp_schemas[kinds[k]].fields, def);
            if (kinds[k] != LP_OPENINGS) continue;
            hash = lp_hash(hash, lp_is_set(lp_opening_material(scene, def)->transmittance));
            hash = lp_hash(hash, ((const lp_opening_def *)def)->model != NULL);
        }
    }
    return hash;
}

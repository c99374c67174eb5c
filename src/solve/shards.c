#include "solve/shards.h"

#include "base/hash.h"
#include "base/status.h"

enum { MOST_SHARDS = 100000 };

uint64_t lp_hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += 8) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, size - at < 8 ? size - at : 8);
        hash = lp_hash(hash, word);
    }
    return hash;
}

// For things that have no padding.
#define HASH(hash, thing) lp_hash_bytes(hash, &(thing), sizeof(thing))

static uint64_t fingerprint(const lp_job *job, const lp_spots *spots, uint64_t hash)
{
    const lp_shell *shell = &job->shell;
    const lp_daylight *day = &job->day;
    const double numbers[] = { job->options->error, day->ground_reflectance, day->ground_height, day->shadowed };
    hash = HASH(HASH(lp_hash_text(lp_hash(hash, job->options->seed), LP_VERSION), numbers), day->sky);
    hash = lp_hash_bytes(hash, shell->vertices.items, (size_t)shell->vertices.count * sizeof(lp_float3));
    LP_EACH (const lp_face, face, shell->faces) hash = HASH(HASH(hash, face->corners), face->surfaces);
    LP_EACH (const lp_surface, s, shell->surfaces)
        hash = HASH(HASH(HASH(hash, s->albedo), s->transmissivity), s->shade);
    LP_EACH (const lp_lamp, lamp, job->sources.lamps) {
        const float sizes[] = { lamp->half_width, lamp->half_height, lamp->door_spread, lamp->door_depth };
        hash = HASH(HASH(HASH(hash, lamp->emitter), lamp->c0), sizes);
        if (lamp->table) hash = HASH(HASH(hash, lamp->table->profile->flux), lamp->table->forward);
    }
    for (int32_t i = 0; i < spots->count; i++)
        hash = HASH(HASH(HASH(hash, spots->places[i]), spots->normals[i]), spots->sensors[i]);
    return hash;
}

lp_status lp_ledger_open(lp_ledger *ledger, lp_job *job, const lp_spots *spots, uint64_t salt, lp_error *error)
{
    const lp_sharding *s = &job->options->sharding;
    if (s->out && !(s->count <= MOST_SHARDS && s->index >= 0 && s->index < s->count))
        return LP_REFUSE(error, "there is no shard %d of %d; give from 1 to at most %d", s->index + 1, s->count,
                         MOST_SHARDS);
    if (s->out || s->parts) ledger->job = fingerprint(job, spots, salt);
    ledger->spots = spots->count;
    ledger->records = LP_NEW(&job->arena, double, (size_t)spots->count * ledger->width);
    ledger->totals = LP_NEW(&job->arena, double, ledger->total_count);
    return job->arena.failed ? LP_OUT_OF_MEMORY(error) : LP_OK;
}

// Copies a shard's records to the part, or from it, or nowhere if it has no numbers. Returns how many numbers it
// has.
static int64_t move_records(const lp_ledger *ledger, const lp_part *part, bool to_part)
{
    int64_t at = ledger->total_count;
    for (int64_t first = (int64_t)part->index * ledger->run; first < ledger->spots;
         first += (int64_t)part->count * ledger->run) {
        size_t count = (size_t)lp_min_int(ledger->run, ledger->spots - (int32_t)first) * ledger->width;
        double *own = ledger->records + first * ledger->width;
        if (part->numbers)
            memcpy(to_part ? part->numbers + at : own, to_part ? own : part->numbers + at, count * sizeof *own);
        at += (int64_t)count;
    }
    return at;
}

lp_status lp_ledger_give(const lp_ledger *ledger, const lp_job *job, lp_error *error)
{
    const lp_sharding *s = &job->options->sharding;
    lp_part part = { ledger->job, s->index, s->count, .allocator = job->arena.allocator };
    part.size = move_records(ledger, &part, true);
    part.numbers = lp_allocate(&part.allocator, (size_t)part.size * sizeof(double));
    if (!part.numbers) return LP_OUT_OF_MEMORY(error);
    memcpy(part.numbers, ledger->totals, (size_t)ledger->total_count * sizeof(double));
    move_records(ledger, &part, true);
    *s->out = part;
    return LP_OK;
}

static lp_status check_parts(const lp_ledger *ledger, lp_job *job, lp_error *error)
{
    const lp_sharding *s = &job->options->sharding;
    int count = s->part_count > 0 ? s->parts->count : 0;
    if (count < 1 || count > MOST_SHARDS)
        return LP_REFUSE(error, "there are no shards to merge; give each one's part");
    bool *present = LP_NEW(&job->arena, bool, count);
    if (!present) return LP_OUT_OF_MEMORY(error);
    for (const lp_part *p = s->parts; p < s->parts + s->part_count; p++) {
        if (p->count != count || p->index < 0 || p->index >= count)
            return LP_REFUSE(error, "shard %d/%d does not belong with shard %d/%d; give the parts of one run",
                             p->index + 1, p->count, s->parts->index + 1, count);
        if (p->job != ledger->job)
            return LP_REFUSE(
                error,
                "shard %d/%d does not belong here: it was solved for another building, sensors, weather or "
                "options, or by another version; run it again",
                p->index + 1, count);
        if (present[p->index])
            return LP_REFUSE(error, "shard %d/%d is there twice; give each once", p->index + 1, count);
        if (p->size != move_records(ledger, &(lp_part){ .index = p->index, .count = count }, false))
            return LP_REFUSE(error, "shard %d/%d has the wrong amount of results; run it again", p->index + 1,
                             count);
        present[p->index] = true;
    }
    for (int i = 0; i < count; i++)
        if (!present[i])
            return LP_REFUSE(error, "shard %d/%d is missing%s; give the parts of them all", i + 1, count,
                             count - s->part_count > 1 ? ", and so are others" : "");
    return LP_OK;
}

lp_status lp_ledger_take(lp_ledger *ledger, lp_job *job, lp_error *error)
{
    const lp_sharding *s = &job->options->sharding;
    LP_TRY(check_parts(ledger, job, error));
    for (const lp_part *p = s->parts; p < s->parts + s->part_count; p++) {
        for (int i = 0; i < ledger->total_count; i++) ledger->totals[i] += p->numbers[i];
        move_records(ledger, p, false);
    }
    return LP_OK;
}

void lp_part_free(lp_part *part)
{
    lp_free(&part->allocator, part->numbers);
    *part = (lp_part){ 0 };
}

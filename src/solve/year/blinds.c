// The 2% rule of IES LM-83: in each hour of use, blinds close until at most 2% of a room's points get over 1,000
// lux from the sun's beam. The group that lets the sun onto most points closes first.
#include "base/status.h"
#include "scene/scene.h"
#include "solve/year/year.h"

#define MOST_GLARING 0.02

// The windows of a room that face within 30 degrees of each other are one group.
#define SAME_WAY 0.866

// The points of one area that the sun glares on.
typedef struct census {
    const lp_year *year;
    const lp_year_area *area;
    _Atomic int32_t *counts; // by group and moment
    atomic_bool *counted;    // by group
} census;

// That of the nearest point that can see it, or -1.
static int32_t area_behind(const lp_year *year, const lp_portal *p)
{
    const lp_tracer *tracer = &year->job.tracer;
    int32_t found = -1;
    double least = INFINITY;
    for (int32_t a = 0; a < year->area_count; a++) {
        for (int32_t i = year->areas[a].first; year->areas[a].has_blinds && i < year->areas[a].end; i++) {
            lp_vec3 to = lp_sub3(p->centre, lp_widen(year->spots.places[i]));
            if (lp_dot3(to, to) >= least || lp_dot3(to, p->inward) >= 0) continue;
            lp_hit hit =
                lp_tracer_shoot(tracer, year->spots.places[i], lp_narrow(lp_unit3(to)), 0, (float)lp_length3(to));
            if (hit.face >= 0 && !lp_is_pane(tracer, hit.face) && hit.distance < lp_length3(to) - 0.15) continue;
            least = lp_dot3(to, to);
            found = a;
        }
    }
    return found;
}

// The plan's opening there may have a blind of its own.
static float blind_at(const lp_year *year, const lp_portal *p)
{
    lp_vec3 at = lp_add3(p->centre, year->job.shell.origin);
    LP_EACH_ITEM (const lp_opening_def, opening, year->scene, LP_OPENINGS) {
        if (opening->blind.transmittance == 0 || lp_distance(opening->at, lp_on_plan(at)) > opening->width / 2)
            continue;
        const lp_level_def *level = lp_level_get(year->scene, opening->level);
        double y = at.y - level->elevation;
        if (opening->kind == LP_ROOFLIGHT ? fabs(y - level->height) < 0.01
                                          : y > opening->sill && y < opening->sill + opening->height)
            return (float)opening->blind.transmittance;
    }
    return (float)year->rules->blind_transmittance;
}

static void join_group(lp_year *year, int32_t portal)
{
    const lp_portal *portals = year->job.day.portals.items, *p = &portals[portal];
    lp_blind_group own = { p->glazed && year->areas ? area_behind(year, p) : -1, -1, 1, NULL };
    int32_t g = 0;
    if (own.area >= 0) {
        own.transmittance = blind_at(year, p);
        for (g = 1; g < year->groups.count; g++) {
            const lp_blind_group *other = &year->groups.items[g];
            if (other->area == own.area && other->transmittance == own.transmittance &&
                lp_dot3(portals[other->portal].inward, p->inward) > SAME_WAY)
                break;
        }
    }
    if (g == year->groups.count) {
        own.closed = LP_NEW(&year->job.arena, bool, year->almanac.moments.count);
        LP_PUSH(&year->job.arena, &year->groups, own);
    }
    if (year->job.arena.failed) return;
    year->group_of[portal] = g;
    year->next_in_group[portal] = year->groups.items[g].portal;
    year->groups.items[g].portal = portal;
}

static void count_glare(void *user, const lp_sighting *s)
{
    const census *c = user;
    const lp_almanac *a = &c->year->almanac;
    if (s->weight.g * a->moments.items[s->sun].beam <= LP_GLARING) return;
    int32_t group = s->portal < 0 ? 0 : c->year->group_of[s->portal];
    atomic_fetch_add_explicit(&c->counts[(size_t)group * a->moments.count + s->sun], 1, memory_order_relaxed);
    atomic_store_explicit(&c->counted[group], true, memory_order_relaxed);
}

static void count_block(void *context, int index)
{
    census *c = context;
    lp_scouts scouts = { .day = &c->year->job.day, .report = count_glare, .user = c };
    int32_t first = c->area->first + index * LP_MOST_TOGETHER;
    lp_look_all_year(c->year, first, lp_min_int(LP_MOST_TOGETHER, c->area->end - first), true, &scouts);
}

// Leaves the counts at 0.
static void close_blinds(const census *c, lp_year_area *area, const lp_indices *groups)
{
    size_t moments = (size_t)c->year->almanac.moments.count;
    for (size_t m = 0; m < moments; m++) {
        int32_t glaring = 0;
        bool any = false;
        LP_EACH (const int32_t, g, *groups) glaring += c->counts[*g * moments + m];
        while (glaring > MOST_GLARING * (area->end - area->first)) {
            int32_t worst = 0, most = 0;
            LP_EACH (const int32_t, g, *groups)
                if (*g > 0 && c->counts[*g * moments + m] > most) most = c->counts[(worst = *g) * moments + m];
            if (most == 0) break;
            any = c->year->groups.items[worst].closed[m] = true;
            c->counts[worst * moments + m] = 0;
            glaring -= most;
        }
        area->blind_hours += any;
        LP_EACH (const int32_t, g, *groups)
            atomic_store_explicit(&c->counts[*g * moments + m], 0, memory_order_relaxed);
    }
}

lp_status lp_schedule_blinds(lp_year *year, lp_error *error)
{
    lp_job *job = &year->job;
    int32_t portals = job->day.portals.count, moments = year->almanac.moments.count;
    year->group_of = LP_NEW(&job->arena, int32_t, portals);
    year->next_in_group = LP_NEW(&job->arena, int32_t, portals);
    LP_PUSH(&job->arena, &year->groups, (lp_blind_group){ -1, -1, 1, LP_NEW(&job->arena, bool, moments) });
    for (int32_t i = 0; i < portals && !job->arena.failed; i++) join_group(year, i);
    census c = { year, NULL, LP_NEW(&job->arena, _Atomic int32_t, (size_t)year->groups.count *moments),
                 LP_NEW(&job->arena, atomic_bool, year->groups.count) };
    lp_indices groups = { LP_NEW(&job->arena, int32_t, year->groups.count), 0, year->groups.count };
    if (!groups.items || job->arena.failed) return LP_OUT_OF_MEMORY(error);
    lp_job_begin_round(job, (double)year->spots.count * moments);
    for (int32_t a = 0; a < year->area_count && year->groups.count > 1; a++) {
        int32_t points = year->areas[a].end - year->areas[a].first;
        if (!year->areas[a].has_blinds) continue;
        c.area = &year->areas[a];
        LP_TRY(lp_job_run(job, (points + LP_MOST_TOGETHER - 1) / LP_MOST_TOGETHER, count_block, &c,
                          (double)points * moments, error));
        groups.count = 0;
        for (int32_t g = 0; g < year->groups.count; g++)
            if (atomic_exchange(&c.counted[g], false)) groups.items[groups.count++] = g;
        close_blinds(&c, &year->areas[a], &groups);
    }
    lp_arena_release(&job->arena, (void *)c.counts);
    return LP_OK;
}

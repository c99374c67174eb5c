// Makes lamps of the portals.
#include "base/hash.h"
#include "solve/sources.h"

// `exact` is its flux under a sky of 1 cd/m2 or a sun of 1 lux, and `likely` is how many of those to expect.
static void add_lamp(lp_sources *sources, lp_portal *p, bool sun, double exact, double likely, lp_arena *arena)
{
    float lumens = (float)lp_max(exact * likely * lp_max(p->passes, 0.01) * p->relevance, 1e-12);
    LP_PUSH(arena, &sources->lamps,
            (lp_lamp){ .emitter = { lp_narrow(lp_along3(p->centre, p->inward, -sources->clearance)),
                                    lp_narrow(p->inward),
                                    LP_MATT,
                                    { lumens, lumens, lumens },
                                    0 },
                       .shape = LP_LAMP_PANEL,
                       .right = lp_narrow(p->axes[0]),
                       .up = lp_narrow(p->axes[1]),
                       .half_width = (float)p->half[0],
                       .half_height = (float)p->half[1],
                       .seed = lp_hash(sources->seed, (uint64_t)sources->lamps.count),
                       .ceiling = INFINITY,
                       .portal = p,
                       .sun = sun,
                       .layer = sources->day_layer,
                       .correction = (float)(exact / lumens) });
    sources->lumens += lumens;
}

bool lp_sources_add_portals(lp_sources *sources, lp_daylight *day, lp_arena *arena)
{
    const lp_sky *sky = &day->sky;
    double global = lp_sky_global_lux(sky);
    sources->day = day;
    LP_EACH (lp_portal, p, day->portals) {
        // What is not sky or ground may be a sunlit wall. A year has no one sky.
        double of_sky = (1 - p->inward.y) / 2, facing = -lp_dot3(p->inward, sky->sun);
        double lux = p->openness *
                         (of_sky * sky->diffuse_horizontal_lux + (1 - of_sky) * day->ground_reflectance * global) +
                     0.03 * global;
        add_lamp(sources, p, false, LP_PI * lp_portal_area(p), global > 0 ? lux / LP_PI : p->openness + 0.1,
                 arena);
        if (sky->direct_normal_lux > 0 && facing > 1e-4)
            add_lamp(sources, p, true, facing * lp_portal_area(p), sky->direct_normal_lux, arena);
    }
    return !arena->failed;
}

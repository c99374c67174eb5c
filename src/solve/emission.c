#include "solve/emission.h"

#include "base/hash.h"
#include "light/profile.h"
#include "solve/scouts.h"

// Makes a list of weights the running share of their sum, from 0 to 1. Returns the sum.
static double accumulate(float *shares, const double *weights, int count)
{
    double total = 0, sum = 0;
    for (int i = 0; i < count; i++) total += weights[i];
    for (int i = 0; i < count; i++) shares[i + 1] = total > 0 ? (float)((sum += weights[i]) / total) : 1;
    shares[count] = 1;
    return total;
}

// Each cell of the table is drawn as often as the mean of its corners asks. A ray's weight makes up the rest.
bool lp_beam_table_build(lp_beam_table *table, const lp_profile_def *profile, lp_arena *arena)
{
    int rings = profile->gamma.count - 1, sectors = profile->planes.count;
    *table = (lp_beam_table){ profile, LP_NEW(arena, float, rings + 1), LP_NEW(arena, float, rings *(sectors + 1)),
                              LP_NEW(arena, double, rings + 1), 0 };
    double *by_ring = LP_NEW(arena, double, rings + sectors), forward = 0;
    if (arena->failed) return false;
    double *by_sector = by_ring + rings;
    for (int i = 0; i <= rings; i++)
        table->versines[i] = 2 * pow(sin(profile->gamma.values[i] * LP_DEGREE / 2), 2);
    for (int ring = 0; ring < rings; ring++) {
        for (int k = 0; k < sectors; k++) {
            const double *a = lp_plane_candela(profile, k) + ring, *b = lp_plane_candela(profile, k + 1) + ring;
            by_sector[k] = (a[0] + a[1] + b[0] + b[1]) * (lp_sector_end(profile, k) - profile->planes.values[k]);
        }
        double inner = table->versines[ring], outer = table->versines[ring + 1];
        by_ring[ring] =
            (outer - inner) * accumulate(table->sectors + (size_t)ring * (sectors + 1), by_sector, sectors);
        forward += by_ring[ring] * (1 - (inner + outer) / 2);
    }
    table->forward = (float)(forward / accumulate(table->rings, by_ring, rings));
    lp_arena_release(arena, by_ring);
    return true;
}

// The entry that `*share` falls in. `*share` becomes how far through it, and `*chance` is multiplied by its width.
static int pick(const float *shares, int count, double *share, double *chance)
{
    int first = 0;
    for (; count > 1; count -= count / 2) first += shares[first + count / 2] <= *share ? count / 2 : 0;
    double width = shares[first + 1] - shares[first];
    *share = (*share - shares[first]) / width;
    *chance *= width;
    return first;
}

// Aims ray i, which has its two numbers, by a profile.
static void aim_by_table(lp_volley *volley, const lp_lamp *lamp, int i)
{
    lp_wave *wave = &volley->wave;
    const lp_profile_def *profile = lamp->table->profile;
    const double *gamma = profile->gamma.values;
    int sectors = profile->planes.count;
    double u = lp_min(wave->u[i], 0.9999999), v = lp_min(wave->v[i], 0.9999999), chance = 1;
    int ring = pick(lamp->table->rings, profile->gamma.count - 1, &u, &chance);
    int sector = pick(lamp->table->sectors + (size_t)ring * (sectors + 1), sectors, &v, &chance);
    double inner = lamp->table->versines[ring], depth = lamp->table->versines[ring + 1] - inner,
           versine = inner + u * depth;
    double first = profile->planes.values[sector], width = lp_sector_end(profile, sector) - first,
           c = first + v * width;
    double angle =
        lp_clamp(2 * asinf(sqrtf((float)lp_min(versine / 2, 1))) / LP_DEGREE, gamma[ring], gamma[ring + 1]);
    double density = lp_profile_in_cell(profile, sector, ring, v, angle) / profile->flux,
           sine = sqrt(lp_max(versine * (2 - versine), 0));
    lp_vec3 way = lp_along3(lp_scale3(lp_widen(lamp->emitter.axis), 1 - versine), lp_widen(lamp->c0),
                            sine * cosf((float)(c * LP_DEGREE)));
    lp_column_set(&wave->direction, i,
                  lp_narrow(lp_along3(way, lp_widen(lamp->c90), sine * sinf((float)(c * LP_DEGREE)))));
    wave->exponent[i] = LP_STRAIGHT_ON;
    wave->weight[i] =
        lp_rgb_scale(wave->weight[i], (float)lp_max(density * depth * width * LP_DEGREE / chance, 1e-9));
    volley->density[i] = (float)density;
}

lp_float3 lp_lamp_place(const lp_sources *sources, const lp_lamp *lamp, float x, float y)
{
    // Each square about the centre goes to a circle (Shirley and Chiu 1997).
    if (lamp->round && (x != 0 || y != 0)) {
        bool wide = fabsf(x) > fabsf(y);
        float radius = wide ? x : y, angle = (float)(LP_PI / 4) * (wide ? y / x : 2 - x / y);
        x = radius * cosf(angle);
        y = radius * sinf(angle);
    }
    lp_float3 p = lamp->emitter.position, a = lamp->right, b = lamp->up, n = lamp->emitter.axis;
    float w = lamp->shape == LP_LAMP_PANEL ? sources->clearance : 0;
    float u = copysignf((float)lp_clamp(lamp->half_width - 2 * w, 0, fabsf(x) * lamp->half_width), x);
    float v = copysignf((float)lp_clamp(lamp->half_height - 2 * w, 0, fabsf(y) * lamp->half_height), y);
    return (lp_float3){ p.x + (u * a.x + v * b.x + w * n.x), p.y + (u * a.y + v * b.y + w * n.y),
                        p.z + (u * a.z + v * b.z + w * n.z) };
}

double lp_lamp_shape_toward(const lp_lamp *lamp, lp_vec3 way)
{
    if (!lamp->table) return 1;
    lp_vec3 own = { lp_dot3(way, lp_widen(lamp->c0)), lp_dot3(way, lp_widen(lamp->c90)),
                    lp_dot3(way, lp_widen(lamp->emitter.axis)) };
    return 4 * LP_PI * lp_profile_toward(lamp->table->profile, own) / lamp->table->profile->flux;
}

bool lp_lamp_lets_out(const lp_lamp *lamp, lp_float3 from, lp_float3 way)
{
    if (lamp->door_depth == 0) return true;
    // Where it crosses the plane of the doors' tips.
    lp_vec3 at = lp_along3(lp_sub3(lp_widen(from), lp_widen(lamp->emitter.position)), lp_widen(way),
                           lamp->door_depth / lp_max(lp_dot3(lp_widen(way), lp_widen(lamp->emitter.axis)), 1e-12));
    return fabs(lp_dot3(at, lp_widen(lamp->right))) <= lamp->half_width + lamp->door_spread &&
           fabs(lp_dot3(at, lp_widen(lamp->up))) <= lamp->half_height + lamp->door_spread;
}

void lp_emit_tile(lp_volley *volley, const lp_sources *sources, int32_t lamp, int32_t tile, int32_t across,
                  lp_rgb weight, uint64_t *stream)
{
    // Rows of tiles run back and forth, so that rays next to each other in the wave land next to each other.
    lp_wave *wave = &volley->wave;
    const lp_lamp *from = &sources->lamps.items[lamp];
    int32_t row = tile / across, column = row % 2 ? across - 1 - tile % across : tile % across;
    float stratum = 0.25F / (float)across;
    bool has_face = from->shape == LP_LAMP_PANEL || from->shape == LP_LAMP_SPREAD;
    uint64_t start = lp_random_bits(stream);
    uint32_t x = (uint32_t)start, y = (uint32_t)(start >> 32);
    for (int k = 0; k < LP_TILE; k++, x += LP_KRONECKER_U, y += LP_KRONECKER_V) {
        int i = wave->count++;
        uint64_t bits = lp_random_bits(stream);
        lp_column_set(&wave->origin, i,
                      has_face ? lp_lamp_place(sources, from, 2 * lp_fraction(x) - 1, 2 * lp_fraction(y) - 1)
                               : from->emitter.position);
        lp_column_set(&wave->direction, i, from->emitter.axis);
        wave->exponent[i] = from->emitter.exponent;
        wave->u[i] = ((float)(4 * row + (k >> 2)) + lp_fraction((uint32_t)bits)) * stratum;
        wave->v[i] = ((float)(4 * column + (k & 3)) + lp_fraction((uint32_t)(bits >> 32))) * stratum;
        wave->weight[i] = weight;
        wave->tag[i] = lamp;
        volley->travelled[i] = 0;
        volley->dear[i] = from->portal;
        volley->housed[i] = !from->portal;
        if (from->table) aim_by_table(volley, from, i);
        if (!from->sun) continue;
        lp_column_set(&wave->origin, i, lp_lamp_place(sources, from, 2 * wave->u[i] - 1, 2 * wave->v[i] - 1));
        lp_column_set(&wave->direction, i, lp_narrow(lp_scale3(sources->day->sky.sun, -1)));
        wave->exponent[i] = LP_STRAIGHT_ON;
    }
}

typedef struct findings {
    const lp_daylight *day;
    lp_rgb light[LP_WAVE];
} findings;

static void add_finding(void *user, const lp_sighting *sighting)
{
    findings *f = user;
    lp_rgb_add(&f->light[sighting->tag], lp_sighted_light(f->day, sighting));
}

// Each ray from a portal sends a scout back the other way.
static void find_daylight(lp_volley *volley, const lp_sources *sources, uint64_t *stream)
{
    lp_wave *wave = &volley->wave;
    findings found = { .day = sources->day };
    lp_scouts scouts = {
        .day = sources->day, .report = add_finding, .user = &found, .stream = lp_random_bits(stream)
    };
    for (int i = 0; i < wave->count; i++) {
        const lp_lamp *lamp = &sources->lamps.items[wave->tag[i]];
        if (!lamp->portal || wave->face[i] < 0) continue;
        lp_errand errand = { lp_column_get(&wave->origin, i), lp_rgb_scale(wave->weight[i], lamp->correction), i,
                             -1 };
        lp_float3 back = lp_narrow(lp_scale3(lp_widen(lp_column_get(&wave->direction, i)), -1));
        if (lamp->sun)
            lp_look_at_sun(&scouts, errand, sources->day->one_sun, 0, LP_BY_NO_PORTAL);
        else if (lamp->portal->view.cells)
            found.light[i] = lp_rgb_times(errand.weight, lp_portal_view(lamp->portal, errand.from, back));
        else
            lp_scout(&scouts, errand, back);
    }
    lp_flush_scouts(&scouts);
    for (int i = 0; i < wave->count; i++) {
        if (!volley->dear[i]) continue;
        wave->weight[i] = found.light[i];
        volley->density[i] = LP_SUN_DENSITY;
        if (!(lp_luminance(found.light[i]) > 1e-20F)) wave->face[i] = -1;
    }
}

void lp_launch(lp_volley *volley, const lp_sources *sources, const lp_tracer *tracer, uint64_t *stream)
{
    lp_wave *wave = &volley->wave;
    bool daylight = false;
    tracer->kernels->scatter(tracer->scene, wave, true);
    for (int i = 0; i < wave->count; i++) {
        const lp_lamp *lamp = &sources->lamps.items[wave->tag[i]];
        if (!lamp->table) volley->density[i] = wave->strength[i];
        if (!lp_lamp_lets_out(lamp, lp_column_get(&wave->origin, i), lp_column_get(&wave->direction, i)))
            wave->face[i] = -1;
        daylight |= volley->dear[i];
    }
    if (daylight) find_daylight(volley, sources, stream);
}

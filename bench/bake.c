// Baking the flat by day, beside Radiance at a sample of its texels; and a large home's file and memory.
#include "base/color.h"
#include "base/hash.h"
#include "bench.h"

#include <sys/stat.h>

#define FLAT LUX_DIR "flat-clear.plan.json"

enum { SAMPLE = MOST_SENSORS, MIXES = 21 };

typedef struct sampler {
    lp_world *world;
    lp_world_mesh mesh;
    lp_vertex *vertices;
    double *areas; // running, by triangle
    lp_sensor sensors[SAMPLE];
    double baked[SAMPLE];
} sampler;

static lp_vec3 corner_of(const sampler *s, int triangle, int k)
{
    const float *p = s->vertices[s->mesh.triangles[triangle].corners[k]].position;
    return lp_add3(s->mesh.origin, (lp_vec3){ p[0], p[1], p[2] });
}

static lp_vec3 across(const sampler *s, int triangle)
{
    return lp_cross3(lp_sub3(corner_of(s, triangle, 1), corner_of(s, triangle, 0)),
                     lp_sub3(corner_of(s, triangle, 2), corner_of(s, triangle, 0)));
}

static bool is_indoors(const sampler *s, int triangle)
{
    const lp_vec3 p = lp_scale3(lp_add3(lp_add3(corner_of(s, triangle, 0), corner_of(s, triangle, 1)),
                                        corner_of(s, triangle, 2)),
                                1.0 / 3),
                  off = lp_along3(p, lp_unit3(across(s, triangle)), 0.01);
    return off.x > 0 && off.x < 12 && off.y > 0 && off.y < 2.6 && off.z > -9 && off.z < 0 &&
           s->mesh.finishes[s->mesh.triangles[triangle].finish].transmittance == 0;
}

// At random over the surfaces indoors, each with the light of its texel. Returns their area.
static double draw_sample(sampler *s, const lp_atlas *atlas)
{
    double area = 0;
    for (int i = 0; i < s->mesh.triangle_count; i++)
        s->areas[i] = area += is_indoors(s, i) ? lp_length3(across(s, i)) / 2 : 0;
    uint64_t stream = 1;
    for (int i = 0, t = 0; i < SAMPLE; i++) {
        while (s->areas[t] < (i + 0.5) / SAMPLE * area) t++;
        const double u = sqrt((double)lp_random(&stream)), v = lp_random(&stream),
                     shares[3] = { 1 - u, u * v, u * (1 - v) };
        double uv[2] = { 0 };
        s->sensors[i].normal = lp_unit3(across(s, t));
        s->sensors[i].position = lp_scale3(s->sensors[i].normal, 0.001);
        for (int k = 0; k < 3; k++) {
            s->sensors[i].position = lp_along3(s->sensors[i].position, corner_of(s, t, k), shares[k]);
            for (int n = 0; n < 2; n++)
                uv[n] += shares[k] * s->vertices[s->mesh.triangles[t].corners[k]].light_uv[n];
        }
        float light[3];
        lp_atlas_light(atlas, (int)(uv[0] * atlas->width), (int)(uv[1] * atlas->height), light);
        s->baked[i] = lp_luminance((lp_rgb){ light[0], light[1], light[2] });
    }
    return area;
}

static void race_radiance(sampler *s, double texels, double seconds, const char *radiance)
{
    lp_scene *scene;
    const lp_sensors sensors = { .items = s->sensors, .count = SAMPLE };
    double reference[SAMPLE], squares = 0, counted = 0;
    MUST(lp_scene_load(FLAT, NULL, &scene, &fault));
    time_lux(scene, &sensors, 0.003, 99, reference);
    lp_scene_destroy(scene);
    // A texel that differs by half has the edge of a patch of sun in it.
    for (int i = 0; i < SAMPLE; i++) {
        if (!(fabs(s->baked[i] - reference[i]) < 0.5 * lp_min(s->baked[i], reference[i]))) reference[i] = 0;
        squares += reference[i] > 0 ? pow(s->baked[i] / reference[i] - 1, 2) : 0;
        counted += reference[i] > 0;
    }
    printf("  %.0f texels indoors; %.0f of a sample of %d are at no edge of the sun\n", texels, counted, SAMPLE);
    judge("their error", 100 * sqrt(squares / counted), "%", false, 3);
    if (radiance)
        judge("Radiance's time for the sample, scaled up, over ours",
              time_radiance(radiance, "flat-clear", FLAT, &sensors, reference) * texels / SAMPLE / seconds, "x",
              true, 150);
}

static lp_mixer *time_mixing(const lp_world *world)
{
    lp_mixer *mixer;
    lp_style style = { 0, 1, 1, 1 };
    double times[MIXES], start = cpu_seconds();
    MUST(lp_mixer_create(world, 0, &mixer, &fault));
    const lp_atlas *atlas = lp_mixer_mix(mixer, (lp_styles){ 0 });
    printf("  mixing %d by %d texels: %.1f ms at first", atlas->width, atlas->height,
           1e3 * (cpu_seconds() - start));
    for (int i = 0; i < MIXES; i++) {
        style.scale = LP_NORMAL_SCALE * (float)(i + 1) / MIXES;
        start = cpu_seconds();
        lp_mixer_mix(mixer, (lp_styles){ &style, 1 });
        times[i] = cpu_seconds() - start;
    }
    printf(", and %.2f ms for one layer's change\n", 1e3 * median(times, MIXES));
    return mixer;
}

static void time_queries(const lp_world *world)
{
    enum { QUERIES = 200000 };
    const lp_world_facts *facts = lp_world_describe(world);
    for (int volume = 0; volume < 2; volume++) {
        uint64_t stream = 1;
        const double start = cpu_seconds();
        for (int i = 0; i < QUERIES; i++) {
            const lp_vec3 size = lp_sub3(facts->max, facts->min),
                          p = lp_add3(facts->min,
                                      (lp_vec3){ size.x * lp_random(&stream), size.y * lp_random(&stream),
                                                 size.z * lp_random(&stream) });
            lp_world_probe(world, &(lp_probing){ volume ? LP_PROBE_VOLUME : LP_PROBE_AT, .reach = LP_UNSET }, &p,
                           1, &(lp_light_sample){ 0 });
        }
        printf("  %s: %.0f ns\n", volume ? "volume" : "at", 1e9 * (cpu_seconds() - start) / QUERIES);
    }
}

void bench_baked_flat(const char *radiance)
{
    const char *flat = FLAT;
    const usage u = run_program((const char *[]){ LUMENPLAN, "bake", flat, "-o", "flat.lumen", "--error", "0.025",
                                                  "--threads", "1", "--quiet", NULL },
                                NULL, NULL, 3);
    printf("Baking the flat by day: %.2f s\n", u.cpu);
    sampler s = { .world = NULL };
    MUST(lp_world_load("flat.lumen", NULL, &s.world, &fault));
    s.mesh = lp_world_triangles(s.world);
    s.vertices = calloc((size_t)s.mesh.vertex_count, sizeof *s.vertices);
    s.areas = calloc((size_t)s.mesh.triangle_count, sizeof *s.areas);
    if (!s.vertices || !s.areas) abort();
    lp_world_vertices(s.world, s.vertices);
    lp_mixer *mixer = time_mixing(s.world);
    time_queries(s.world);
    race_radiance(
        &s, draw_sample(&s, lp_mixer_mix(mixer, (lp_styles){ 0 })) / pow(lp_world_describe(s.world)->texel, 2),
        u.cpu, radiance);
    lp_mixer_destroy(mixer);
    lp_world_destroy(s.world);
    free(s.vertices);
    free(s.areas);
}

void bench_baked_home(void)
{
    const char *home = CASES_DIR "/sh3d/eteks-mezzanine-house.sh3d";
    const usage u = run_program((const char *[]){ LUMENPLAN, "bake", home, "-o", "home.lumen", "--quiet", NULL },
                                NULL, NULL, 1);
    struct stat facts;
    lp_world *world;
    const double start = cpu_seconds();
    MUST(lp_world_load("home.lumen", NULL, &world, &fault));
    printf("Baking eteks-mezzanine-house, %d layers: %.0f s; it loads in %.0f ms\n",
           lp_world_describe(world)->style_count, u.cpu, 1e3 * (cpu_seconds() - start));
    judge("its file", stat("home.lumen", &facts) == 0 ? (double)facts.st_size / 1e6 : INFINITY, " MB", false, 30);
    judge("its memory", u.megabytes, " MB", false, 1000);
    lp_mixer_destroy(time_mixing(world));
    time_queries(world);
    lp_world_destroy(world);
}

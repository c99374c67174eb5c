#include "solve/sources.h"

#include "base/hash.h"
#include "base/sort.h"
#include "base/status.h"

static lp_emitter make_emitter(const lp_light_def *light, double lumens)
{
    lp_color color = lp_is_set(light->kelvin) ? lp_kelvin_color(light->kelvin) : light->color;
    lp_emitter e = { .axis = { 0, -1, 0 },
                     .exponent = LP_BARE_LAMP,
                     .lumens =
                         lp_rgb_scale(lp_color_hue(color == LP_NO_COLOR ? 0xffffff : color), (float)lumens) };
    if (light->kind == LP_SPOT) {
        // cos^n is a half at half the beam angle.
        e.exponent = (float)(log(0.5) / log(lp_max(cos(light->beam_angle / 2 * LP_DEGREE), 1e-300)));
        e.axis = lp_narrow(lp_unit3(light->direction));
    }
    return e;
}

bool lp_sources_list(lp_sources *sources, const lp_scene *scene, const lp_shell *shell, uint64_t seed,
                     const lp_notices *notices, lp_arena *arena)
{
    lp_roll buried = { 0 };
    *sources = (lp_sources){ 0 };
    LP_EACH_ITEM (const lp_light_def, light, scene, LP_LIGHTS) {
        double lumens = light->lumens * light->brightness * scene->settings->maintenance_factor;
        if (!light->on || lumens < 1e-12) continue;
        lp_vec3 seats[2];
        int count = lp_shell_seat(shell, light->position, seats);
        if (count == 0) lp_roll_add(&buried, light->id);
        for (int i = 0; i < count; i++) {
            lp_lamp lamp = { make_emitter(light, lumens / count),
                             lp_hash_text(lp_hash(seed, (uint64_t)i), light->id), INFINITY, 0, 0 };
            lamp.emitter.position = lp_narrow(lp_sub3(seats[i], shell->origin));
            LP_PUSH(arena, &sources->lamps, lamp);
            sources->lumens += lumens / count;
        }
    }
    if (buried.count)
        lp_tell(notices, LP_NOTICE_WARNING, "inside a wall, a slab or a body, so dark until moved: %s",
                lp_roll_text(&buried));
    return !arena->failed;
}

void lp_emit_tile(lp_wave *wave, const lp_lamp *lamp, int32_t tile, int32_t across, uint64_t *stream)
{
    // Rows of tiles run back and forth, so that rays next to each other in the wave land next to each other.
    int32_t row = tile / across, column = row % 2 ? across - 1 - tile % across : tile % across;
    float stratum = 0.25F / (float)across;
    for (int k = 0; k < LP_TILE; k++) {
        int i = wave->count++;
        uint64_t bits = lp_random_bits(stream);
        lp_column_set(&wave->origin, i, lamp->emitter.position);
        lp_column_set(&wave->direction, i, lamp->emitter.axis);
        wave->exponent[i] = lamp->emitter.exponent;
        wave->u[i] = ((float)(4 * row + (k >> 2)) + lp_fraction((uint32_t)bits)) * stratum;
        wave->v[i] = ((float)(4 * column + (k & 3)) + lp_fraction((uint32_t)(bits >> 32))) * stratum;
    }
}

static lp_cluster enclose(lp_cluster a, lp_cluster b)
{
    lp_vec3 low[2] = { lp_sub3(lp_widen(a.centre), lp_widen(a.half)),
                       lp_sub3(lp_widen(b.centre), lp_widen(b.half)) };
    lp_vec3 high[2] = { lp_add3(lp_widen(a.centre), lp_widen(a.half)),
                        lp_add3(lp_widen(b.centre), lp_widen(b.half)) };
    lp_vec3 least = { lp_min(low[0].x, low[1].x), lp_min(low[0].y, low[1].y), lp_min(low[0].z, low[1].z) };
    lp_vec3 most = { lp_max(high[0].x, high[1].x), lp_max(high[0].y, high[1].y), lp_max(high[0].z, high[1].z) };
    a.centre = lp_narrow(lp_scale3(lp_add3(least, most), 0.5));
    a.half = lp_narrow(lp_scale3(lp_sub3(most, least), 0.5));
    a.lumens += b.lumens;
    return a;
}

// Splits the leaves in half along the longest side of their box. The tree has room for all its nodes.
static void add_subtree(lp_sources *sources, lp_arena *arena, const lp_cluster *leaves, lp_keyed *order,
                        int32_t count)
{
    lp_cluster node = leaves[order[0].value];
    for (int32_t i = 1; i < count; i++) node = enclose(node, leaves[order[i].value]);
    int32_t index = sources->tree.count++;
    sources->tree.items[index] = node;
    if (count == 1) return;
    lp_float3 h = node.half;
    for (int32_t i = 0; i < count; i++) {
        lp_float3 c = leaves[order[i].value].centre;
        order[i].key = lp_number_key(h.x >= h.y && h.x >= h.z ? c.x : h.z >= h.y ? c.z : c.y);
    }
    if (!lp_sort(arena, order, count)) return;
    add_subtree(sources, arena, leaves, order, count / 2);
    sources->tree.items[index].second = sources->tree.count;
    add_subtree(sources, arena, leaves, order + count / 2, count - count / 2);
}

bool lp_sources_build_tree(lp_sources *sources, lp_arena *arena)
{
    lp_cluster *leaves = LP_NEW(arena, lp_cluster, 2 * sources->lamps.count);
    lp_keyed *order = LP_NEW(arena, lp_keyed, 2 * sources->lamps.count);
    if (arena->failed) return false;
    int32_t count = 0;
    for (int32_t i = 0; i < sources->lamps.count; i++) {
        const lp_lamp *lamp = &sources->lamps.items[i];
        leaves[count++] = (lp_cluster){ .centre = lamp->emitter.position,
                                        .lumens = lp_luminance(lamp->emitter.lumens),
                                        .lamp = i };
        if (lamp->spark_count == 0) continue;
        const lp_emitter *sparks = sources->sparks.items + lamp->first_spark;
        lp_cluster spot = {
            .centre = sparks->position, .lumens = lp_luminance(sparks->lumens), .lamp = i, .hot_spot = true
        };
        for (int32_t k = 1; k < lamp->spark_count; k++)
            spot = enclose(spot, (lp_cluster){ .centre = sparks[k].position });
        leaves[count++] = spot;
    }
    for (int32_t i = 0; i < count; i++) order[i].value = i;
    if (count > 0 && LP_RESERVE(arena, &sources->tree, 2 * count))
        add_subtree(sources, arena, leaves, order, count);
    lp_arena_release(arena, leaves);
    lp_arena_release(arena, order);
    return !arena->failed;
}

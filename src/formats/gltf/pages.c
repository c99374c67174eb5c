// A file's own second UV set gets lightmaps that follow it, copied from the atlas: one for all its nodes if they
// share it out, and else one for each.
#include "formats/gltf/gltf.h"

// The share of what they cover that UVs may cover twice.
#define MOST_OVERLAP 0.02

enum { TEST_SIDE = 256, SMALLEST = 16, LARGEST = 4096, SPREAD = 4 };

typedef struct painter {
    lp_gltf *g;
    lp_gltf_page *page; // or NULL, to count
    int32_t side;
    uint8_t *covers;
    double once, twice, uv_area, area;
} painter;

static lp_gltf_column second_set(const lp_gltf *g, const lp_gltf_part *part)
{
    return lp_gltf_column_of(g, json_object_get(json_object_get(part->primitive, "attributes"), "TEXCOORD_1"));
}

static lp_vec2 uv_at(const lp_gltf_column *uvs, const lp_gltf_triangle *t, lp_vec3 shares)
{
    const double weights[3] = { shares.x, shares.y, shares.z };
    lp_vec2 uv = { 0 };
    for (int k = 0; k < 3; k++)
        uv =
            lp_along(uv, (lp_vec2){ lp_gltf_value(uvs, t->vertices[k], 0), lp_gltf_value(uvs, t->vertices[k], 1) },
                     weights[k]);
    return uv;
}

static void mark(painter *p, int32_t x, int32_t y, const lp_vec2 sources[3], const double shares[3])
{
    const size_t at = (size_t)y * p->side + x;
    if (!p->page) {
        *(p->covers[at] ? &p->twice : &p->once) += 1;
        p->covers[at] = 1;
        return;
    }
    const lp_vec2 place =
        lp_along(lp_along(lp_scale(sources[0], shares[0]), sources[1], shares[1]), sources[2], shares[2]);
    p->page->places[at] = (lp_uv){ (float)place.x, (float)place.z };
}

// The corners are in texels. A triangle that covers the middle of none still marks the one that it is in.
static void fill(painter *p, const lp_vec2 c[3], const lp_vec2 sources[3])
{
    const double area = lp_cross(lp_sub(c[1], c[0]), lp_sub(c[2], c[0])), last = p->side - 1;
    const lp_box box = lp_box_with(lp_box_around(c[0], c[1], 0), c[2]);
    for (int32_t y = (int32_t)lp_clamp(box.min.z, 0, last); area != 0 && y <= lp_min(box.max.z, last); y++) {
        for (int32_t x = (int32_t)lp_clamp(box.min.x, 0, last); x <= lp_min(box.max.x, last); x++) {
            double shares[3];
            // A little off the middle, so that none is on an edge that two triangles share.
            for (int k = 0; k < 3; k++)
                shares[k] = lp_cross(lp_sub(c[(k + 2) % 3], c[(k + 1) % 3]),
                                     lp_sub((lp_vec2){ x + 0.5003, y + 0.5007 }, c[(k + 1) % 3])) /
                            area;
            if (shares[0] >= 0 && shares[1] >= 0 && shares[2] >= 0) mark(p, x, y, sources, shares);
        }
    }
    const lp_vec2 middle = lp_scale(lp_add(lp_add(c[0], c[1]), c[2]), 1.0 / 3);
    const int32_t x = (int32_t)lp_clamp(middle.x, 0, last), y = (int32_t)lp_clamp(middle.z, 0, last);
    if (p->page && p->page->places[(size_t)y * p->side + x].u < 0)
        mark(p, x, y, sources, (double[]){ 1.0 / 3, 1.0 / 3, 1.0 / 3 });
}

// Whether the second UVs of the parts that have that page could be a lightmap's. Measures them too.
static bool is_laid_out(painter *p, const lp_gltf_part *first, const lp_gltf_part *end, int32_t page)
{
    bool within = true;
    *p = (painter){ p->g, NULL, TEST_SIDE, memset(p->covers, 0, (size_t)TEST_SIDE * TEST_SIDE), .once = 0 };
    for (const lp_gltf_part *part = first; part < end; part++) {
        const lp_gltf_column uvs = second_set(p->g, part);
        for (int32_t i = 0;
             part->page == page && within && i < part->triangle_count && p->twice < TEST_SIDE * TEST_SIDE; i++) {
            const lp_gltf_triangle *t = &p->g->triangles.items[part->first_triangle + i];
            lp_vec2 c[3];
            for (int k = 0; k < 3; k++) {
                c[k] = lp_scale(uv_at(&uvs, t, (lp_vec3){ k == 0, k == 1, k == 2 }), TEST_SIDE);
                within &= lp_min(c[k].x, c[k].z) > -1 && lp_max(c[k].x, c[k].z) < TEST_SIDE + 1;
            }
            fill(p, c, c);
            p->uv_area += fabs(lp_cross(lp_sub(c[1], c[0]), lp_sub(c[2], c[0]))) / (TEST_SIDE * TEST_SIDE);
            p->area += lp_length3(lp_cross3(lp_widen(lp_step3(t->corners[1], t->corners[0], -1)),
                                            lp_widen(lp_step3(t->corners[2], t->corners[0], -1))));
        }
    }
    return within && p->uv_area > 0 && p->twice <= MOST_OVERLAP * p->once;
}

// One UV serves both sides, so a back counts only where its front is dark.
static void paint_part(painter *p, const lp_gltf_part *part, const bool *dark)
{
    const lp_gltf *g = p->g;
    const lp_gltf_column uvs = second_set(g, part);
    for (int pass = 0; pass < 3; pass++) {
        for (const lp_keyed *match = g->matches.items + part->first_match;
             match < g->matches.items + part->first_match + part->match_count; match++) {
            if (pass != (dark[match->value] ? 0 : lp_gltf_is_back(g, match) ? 1 : 2)) continue;
            lp_vec2 c[3], sources[3];
            for (int k = 0; k < 3; k++) {
                const lp_vertex *v = &g->vertices[g->mesh.triangles[match->value].corners[k]];
                const lp_gltf_triangle *t = &g->triangles.items[match->key];
                c[k] = lp_scale(
                    uv_at(&uvs, t, lp_gltf_shares(t, (lp_vec3){ v->position[0], v->position[1], v->position[2] })),
                    p->side);
                sources[k] = (lp_vec2){ v->light_uv[0] * (double)g->world->atlas[0],
                                        v->light_uv[1] * (double)g->world->atlas[1] };
            }
            fill(p, c, sources);
        }
    }
}

// Texels beside the triangles take their neighbours' light. Those of a pass are marked by their sign until it
// ends.
static void spread(lp_gltf_page *page)
{
    const int32_t side = page->size[0];
    for (int pass = 0; pass < SPREAD; pass++) {
        for (int32_t i = 0; i < side * side; i++) {
            for (int k = 0; k < 4 && page->places[i].u < 0 && page->places[i].v <= 0; k++) {
                const int32_t x = i % side + (k == 0) - (k == 1), y = i / side + (k == 2) - (k == 3);
                if (x < 0 || y < 0 || x == side || y == side || page->places[y * side + x].u < 0) continue;
                page->places[i] = (lp_uv){ -page->places[y * side + x].u, page->places[y * side + x].v };
            }
        }
        for (int32_t i = 0; i < side * side; i++)
            if (page->places[i].v > 0) page->places[i].u = fabsf(page->places[i].u);
    }
}

// The parts that are waiting for one take a new page.
static void add_page(painter *p, lp_gltf_part *first, const lp_gltf_part *end, const bool *dark)
{
    lp_gltf *g = p->g;
    for (p->side = SMALLEST; p->side < LARGEST && p->side < sqrt(p->area / p->uv_area) / g->world->facts.texel;)
        p->side *= 2;
    lp_gltf_page page = { { p->side, p->side }, LP_NEW(&g->arena, lp_uv, p->side * p->side), true };
    if (!page.places) return;
    for (int32_t i = 0; i < p->side * p->side; i++) page.places[i].u = -1;
    p->page = &page;
    for (lp_gltf_part *part = first; part < end; part++) {
        if (part->page != INT32_MAX) continue;
        part->page = g->pages.count;
        paint_part(p, part, dark);
    }
    p->page = NULL;
    spread(&page);
    LP_PUSH(&g->arena, &g->pages, page);
}

static const bool *find_dark(lp_gltf *g)
{
    bool *dark = LP_NEW(&g->arena, bool, g->mesh.triangle_count), *next = dark;
    LP_EACH (const lp_chart_record, chart, g->world->bake->charts)
        for (uint32_t i = 0; dark && i < chart->triangle_count; i++) *next++ = chart->grid_count == 0;
    return dark;
}

bool lp_gltf_lay_pages(lp_gltf *g)
{
    painter p = { g, .covers = LP_NEW(&g->arena, uint8_t, TEST_SIDE * TEST_SIDE) };
    const bool *dark = find_dark(g);
    LP_PUSH(&g->arena, &g->pages, (lp_gltf_page){ { g->world->atlas[0], g->world->atlas[1] }, NULL, false });
    if (g->arena.failed) return false;
    for (int32_t i = 0; i < g->mesh.triangle_count; i++) g->pages.items->used |= !g->matched[i];
    LP_EACH (lp_gltf_part, part, g->parts) {
        const bool lit =
            part->readable && part->match_count > 0 &&
            g->mesh.finishes[g->mesh.triangles[g->matches.items[part->first_match].value].finish].transmittance ==
                0;
        part->page = !lit ? -1 : second_set(g, part).bytes ? INT32_MAX : 0;
    }
    lp_gltf_part *const first = g->parts.items, *const end = first ? first + g->parts.count : NULL;
    if (is_laid_out(&p, first, end, INT32_MAX)) add_page(&p, first, end, dark);
    int32_t refused = 0;
    for (lp_gltf_part *start = first, *next = first; start != end; start = next) {
        while (next != end && next->node == start->node) next++;
        if (is_laid_out(&p, start, next, INT32_MAX)) add_page(&p, start, next, dark);
        for (lp_gltf_part *part = start; part < next; part++) {
            if (part->page == INT32_MAX && is_laid_out(&p, part, part + 1, INT32_MAX))
                add_page(&p, part, part + 1, dark);
            refused += part->page == INT32_MAX;
            if (part->page == INT32_MAX) part->page = 0;
            g->pages.items->used |= part->page == 0;
        }
    }
    if (refused)
        lp_tell(g->notices, LP_NOTICE_WARNING,
                "the second UV set of %d primitive%s overlaps itself or is not within 0 to 1; it is kept, and the "
                "lightmap takes the next",
                refused, lp_plural(refused));
    return !g->arena.failed;
}

lp_rgb lp_gltf_page_light(const lp_gltf_page *page, const lp_atlas *atlas, int32_t x, int32_t y)
{
    if (!page->places) return lp_luxel_light(atlas->texels[(size_t)y * atlas->width + x]);
    const lp_uv place = page->places[(size_t)y * page->size[0] + x];
    lp_rgb sum = { 0 };
    for (int k = 0; k < 4 && place.u >= 0; k++) {
        const float column = floorf(place.u - 0.5F) + (float)(k & 1),
                    row = floorf(place.v - 0.5F) + (float)(k >> 1);
        const size_t at = (size_t)lp_clamp(row, 0, atlas->height - 1) * atlas->width +
                          (size_t)lp_clamp(column, 0, atlas->width - 1);
        lp_rgb_add(&sum, lp_rgb_scale(lp_luxel_light(atlas->texels[at]),
                                      (1 - fabsf(place.u - 0.5F - column)) * (1 - fabsf(place.v - 0.5F - row))));
    }
    return sum;
}

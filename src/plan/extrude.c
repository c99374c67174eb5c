// Raises one level's cells into faces.
#include "base/sort.h"
#include "plan/shell.h"
#include "scene/materials.h"

#include <string.h>

// Before vertices are numbered, each is known by its point on the plan and its height, packed so as to sort that
// way.
typedef uint64_t post;

// A cell's worth of floor or ceiling (3 posts), or an upright strip (its foot and head at each end).
typedef struct panel {
    post posts[4];
    int32_t surfaces[2];
    bool upright, indoors, overhead;
} panel;

typedef struct extruder {
    lp_shell *shell;
    lp_arena *scratch;
    const lp_strata *strata;
    LP_ARRAY(panel) panels;
    lp_heights heights;
    LP_ARRAY(post) posts; // in order, without repeats
    int32_t *first_post;  // by point
    int32_t *blinded;     // by opening: its surface behind the blind, or 0 if there is none yet
} extruder;

static post make_post(const extruder *x, int32_t point, lp_height height)
{
    double above_floor = lp_height_at(height, lp_point_metres(x->strata->cells->mesh.points[point]));
    float y = (float)(x->strata->elevation - x->shell->origin.y + above_floor) + 0.0F; // no negative zero
    uint32_t bits;
    memcpy(&bits, &y, sizeof bits);
    return (uint64_t)point << 32 | (bits >> 31 ? ~bits : bits | 1U << 31);
}

static float post_height(post p)
{
    uint32_t bits = (uint32_t)p >> 31 ? (uint32_t)p & ~(1U << 31) : ~(uint32_t)p;
    float y;
    memcpy(&y, &bits, sizeof y);
    return y;
}

// The surface that a finish gives on the side that looks into a tract.
static int32_t surface_for(const extruder *x, int32_t finish, const lp_tract *tract)
{
    if (finish >= LP_BARE) return finish;
    const lp_room_def *room = tract->room >= 0 ? lp_slot_def(x->strata->scene, LP_ROOMS, tract->room) : NULL;
    const char *own = !room                     ? NULL
                      : finish == LP_ROOM_FLOOR ? room->floor
                      : finish == LP_ROOM_WALL  ? room->wall
                                                : room->ceiling;
    return lp_finish_named(x->strata->scene, own ? own : lp_default_materials[LP_ROOM_FLOOR - finish].id);
}

static int32_t sheet_surface(extruder *x, lp_sheet sheet)
{
    const lp_scene *scene = x->strata->scene;
    const lp_opening_def *opening = lp_slot_def(scene, LP_OPENINGS, sheet.opening);
    int32_t bare = lp_finish_named(scene, lp_opening_material(scene, opening)->id);
    if (!sheet.blinded || !x->shell->surfaces.items[bare].pane) return bare;
    if (!x->blinded[sheet.opening]) {
        lp_surface shaded = x->shell->surfaces.items[bare];
        shaded.shade = (float)opening->blind.transmittance;
        LP_PUSH(&x->shell->arena, &x->shell->surfaces, shaded);
        x->blinded[sheet.opening] = x->shell->surfaces.count - 1;
    }
    return x->blinded[sheet.opening];
}

// Where two kinds of matter meet, the denser gives the face its finish. False if they are the same.
static bool finish_panel(const extruder *x, panel *p, const lp_stratum *const layers[2], const int32_t finishes[2],
                         const lp_tract *const tracts[2])
{
    if (layers[0]->matter == layers[1]->matter) return false;
    int dense = layers[1]->matter > layers[0]->matter;
    p->surfaces[!dense] = surface_for(x, finishes[dense], tracts[!dense]);
    p->surfaces[dense] = layers[dense]->matter == LP_GLASS ? p->surfaces[!dense] : LP_BARE;
    return true;
}

// A room's air is what lies between its first layer of solid and its last. Another level may have its floor or
// ceiling.
static bool is_indoors(const lp_strata *strata, int32_t tract, const lp_stratum *layer)
{
    int32_t index = (int32_t)(layer - strata->layers.items), slot = strata->cells->tracts.items[tract].room;
    const lp_room_def *room = slot < 0 ? NULL : lp_slot_def(strata->scene, LP_ROOMS, slot);
    if (room && !(room->has_floor && room->has_ceiling)) return layer->matter != LP_SOLID;
    return layer->matter != LP_SOLID && strata->cells->tracts.items[tract].flags & LP_FLOOR &&
           index > strata->first[tract] && index < strata->first[tract + 1] - 1;
}

static void add_decks(extruder *x, int32_t cell)
{
    const lp_strata *strata = x->strata;
    const lp_triangulation *mesh = &strata->cells->mesh;
    int32_t index = strata->cells->tract_of[cell], e = 3 * cell;
    const lp_tract *tract = lp_cell_tract(strata->cells, cell);
    for (int32_t i = strata->first[index]; i < strata->first[index + 1] - 1; i++) {
        // A cell's corners run so that its front looks down.
        const lp_stratum *below = &strata->layers.items[i], *above = below + 1;
        panel p = { .indoors = is_indoors(strata, index, below) || is_indoors(strata, index, above),
                    .overhead = below->overhead || above->overhead || below->rooflight };
        const lp_shape *lid = below->rooflight;
        if (lid && lid->filled && below->matter == LP_AIR)
            p.surfaces[0] = p.surfaces[1] = sheet_surface(x, (lp_sheet){ true, lid->slot, lid->blinded, NULL });
        else if (!finish_panel(x, &p, (const lp_stratum *[]){ below, above },
                               (int32_t[]){ below->upper, above->under }, (const lp_tract *[]){ tract, tract }))
            continue;
        for (int k = 0; k < 3; k++) p.posts[k] = make_post(x, mesh->origin[e + k], below->top);
        LP_PUSH(x->scratch, &x->panels, p);
    }
}

// The two sides of an edge, at some height. A strip's front looks into the edge's own cell, which is side 0.
typedef struct seam {
    int32_t edge, ends[2];
    lp_vec2 middle;
    int32_t tracts[2];
    const lp_stratum *layers[2];
    bool continues; // the last panel is the strip right below
} seam;

static void add_strip(extruder *x, seam *s, lp_height foot, lp_height head)
{
    const lp_tract *all = x->strata->cells->tracts.items, *tracts[2] = { &all[s->tracts[0]], &all[s->tracts[1]] };
    const lp_stratum *const *layers = s->layers;
    panel p = { .upright = true,
                .overhead = layers[0]->overhead || layers[1]->overhead,
                .indoors = is_indoors(x->strata, s->tracts[0], layers[0]) ||
                           is_indoors(x->strata, s->tracts[1], layers[1]) };
    for (int k = 0; k < 4; k++) p.posts[k] = make_post(x, s->ends[k / 2], k % 2 ? head : foot);
    if (p.posts[0] == p.posts[1] && p.posts[2] == p.posts[3]) return;

    lp_sheet sheet = { 0 };
    if (layers[0]->matter != LP_SOLID && layers[1]->matter != LP_SOLID)
        sheet = lp_sheet_at(x->strata, s->edge, s->middle,
                            (lp_height_at(foot, s->middle) + lp_height_at(head, s->middle)) / 2);
    for (int side = 0; sheet.present && side < 2; side++) {
        int32_t cell = (side ? x->strata->cells->mesh.twin[s->edge] : s->edge) / 3;
        p.surfaces[side] =
            !sheet.wall
                ? sheet_surface(x, sheet)
                : surface_for(x, lp_side_finish(x->strata, sheet.wall, lp_cell_middle(x->strata->cells, cell)),
                              tracts[side]);
    }
    // A reveal is not one of a wall's sides.
    int32_t finishes[2];
    for (int side = 0; side < 2; side++)
        finishes[side] = tracts[!side]->flags & LP_REVEAL || !layers[side]->wall
                             ? layers[side]->side
                             : lp_side_finish(x->strata, layers[side]->wall, s->middle);
    panel *below = s->continues && !x->scratch->failed ? &x->panels.items[x->panels.count - 1] : NULL;
    s->continues = sheet.present || finish_panel(x, &p, layers, finishes, tracts);
    if (!s->continues) return;
    if (below && below->surfaces[0] == p.surfaces[0] && below->surfaces[1] == p.surfaces[1] &&
        below->overhead == p.overhead) {
        below->posts[1] = p.posts[1];
        below->posts[3] = p.posts[3];
    } else {
        LP_PUSH(x->scratch, &x->panels, p);
    }
}

// Climbs the layers of both sides together. Each side's are taken in their own order, whatever their heights at
// this edge, so the strips close the decks on both sides even where a sloping top crosses another.
static void add_strips(extruder *x, int32_t edge)
{
    const lp_cells *cells = x->strata->cells;
    seam s = { edge,
               { cells->mesh.origin[edge], cells->mesh.origin[lp_next_edge(edge)] },
               .tracts = { cells->tract_of[edge / 3], cells->tract_of[cells->mesh.twin[edge] / 3] } };
    s.middle = lp_mix(lp_point_metres(cells->mesh.points[s.ends[0]]),
                      lp_point_metres(cells->mesh.points[s.ends[1]]), 0.5);
    for (int side = 0; side < 2; side++)
        s.layers[side] = &x->strata->layers.items[x->strata->first[s.tracts[side]]];
    lp_sheet_heights(x->strata, edge, s.middle, x->scratch, &x->heights);
    lp_height foot = { .y = -1 };
    for (int32_t next = 0;;) {
        int side = lp_height_at(s.layers[1]->top, s.middle) < lp_height_at(s.layers[0]->top, s.middle);
        lp_height head = s.layers[side]->top;
        bool of_sheet = next < x->heights.count &&
                        lp_height_at(x->heights.items[next], s.middle) < lp_height_at(head, s.middle);
        if (of_sheet) head = x->heights.items[next++];
        if (head.y == INFINITY) return;
        add_strip(x, &s, foot, head);
        s.layers[side] += !of_sheet;
        foot = head;
    }
}

static bool number_posts(extruder *x)
{
    const lp_cells *cells = x->strata->cells;
    lp_keyed_list all = { 0 };
    LP_EACH (const panel, p, x->panels)
        for (int k = 0; k < (p->upright ? 4 : 3); k++) LP_PUSH(x->scratch, &all, (lp_keyed){ p->posts[k], 0 });
    x->first_post = LP_NEW(x->scratch, int32_t, cells->mesh.point_count);
    if (x->scratch->failed || !lp_sort(x->scratch, all.items, all.count)) return false;
    lp_vec2 shift = lp_sub(cells->centre, lp_on_plan(x->shell->origin));
    for (int32_t i = 0; i < all.count; i++) {
        post p = all.items[i].key;
        if (i > 0 && p == all.items[i - 1].key) continue;
        if (i == 0 || p >> 32 != all.items[i - 1].key >> 32) x->first_post[p >> 32] = x->posts.count;
        lp_vec2 at = lp_add(shift, lp_point_metres(cells->mesh.points[p >> 32]));
        LP_PUSH(x->scratch, &x->posts, p);
        LP_PUSH(&x->shell->arena, &x->shell->vertices, (lp_float3){ (float)at.x, post_height(p), (float)at.z });
    }
    return !x->scratch->failed && !x->shell->arena.failed;
}

static uint32_t vertex_of(const extruder *x, post p)
{
    int32_t index = x->first_post[p >> 32];
    while (x->posts.items[index] != p) index++;
    return (uint32_t)(x->shell->vertices.count - x->posts.count + index);
}

// A strip takes in every vertex that lies on its two ends, whatever other face it belongs to.
static void add_faces(extruder *x, const panel *p)
{
    lp_shell *shell = x->shell;
    lp_face face = { .surfaces = { p->surfaces[0], p->surfaces[1] },
                     .indoors = p->indoors,
                     .overhead = p->overhead };
    if (!p->upright) {
        for (int k = 0; k < 3; k++) face.corners[k] = vertex_of(x, p->posts[k]);
        LP_PUSH(&shell->arena, &shell->faces, face);
        return;
    }
    uint32_t at[2] = { vertex_of(x, p->posts[0]), vertex_of(x, p->posts[2]) };
    uint32_t head[2] = { vertex_of(x, p->posts[1]), vertex_of(x, p->posts[3]) };
    while (at[0] != head[0] || at[1] != head[1]) {
        int end = at[0] == head[0] ||
                  (at[1] != head[1] && shell->vertices.items[at[1]].y < shell->vertices.items[at[0]].y);
        face.corners[0] = at[0];
        face.corners[1] = at[1];
        // Where a sloping top crosses another, a strip's head can be below its foot.
        face.corners[2] = at[end] = at[end] < head[end] ? at[end] + 1 : at[end] - 1;
        LP_PUSH(&shell->arena, &shell->faces, face);
    }
}

bool lp_shell_add_level(lp_shell *shell, const lp_strata *strata, int32_t *blinded)
{
    lp_arena scratch = lp_arena_on(&shell->arena.allocator);
    extruder x = { .shell = shell, .scratch = &scratch, .strata = strata, .blinded = blinded };
    const lp_cells *cells = strata->cells;
    for (int32_t cell = 0; cell < cells->mesh.edge_count / 3; cell++) add_decks(&x, cell);
    for (int32_t e = 0; e < cells->mesh.edge_count; e++)
        if (cells->first_mark[e] >= 0 && e < cells->mesh.twin[e]) add_strips(&x, e);
    bool numbered = number_posts(&x);
    for (int32_t i = 0; numbered && i < x.panels.count; i++) add_faces(&x, &x.panels.items[i]);
    lp_arena_clear(&scratch);
    return numbered && !shell->arena.failed;
}

// Fits each piece's model to its box, paints it, and puts it in its place.
#include "formats/scan.h"
#include "formats/sh3d/piece.h"

// A slab of at least this many m2, tilted or over people's heads, is a roof.
#define ROOF_AREA 3.0
#define ROOF_THICKNESS 0.5
#define HEADROOM 1.8

static const lp_placement unmoved = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }, { 0, 0, 0 } };

static lp_box3 box_of(const lp_model *model, const lp_placement *placement)
{
    lp_box3 box = LP_EMPTY_BOX3;
    LP_EACH (const lp_model_group, group, model->groups)
        for (int32_t i = 0; i < group->count; i++)
            box = lp_box3_with(box, lp_place_point(placement, group->corners[i]));
    return box;
}

// Nine numbers, row by row.
static lp_placement read_rotation(lp_home *h, const lp_element *e)
{
    const char *text = lp_attribute(e, "modelRotation");
    double n[9];
    for (int i = 0; text && i < 9; i++) {
        text += strspn(text, " ");
        int length = (int)strcspn(text, " ");
        if (!lp_parse_number(lp_home_print(h, "%.*s", length, text), &n[i]) || fabs(n[i]) > 1e6) {
            lp_home_check(h, e, LP_REFUSE(h->error, "modelRotation: it is not nine numbers; save the home again"));
            return unmoved;
        }
        text += length;
    }
    return !text ? unmoved
                 : (lp_placement){ { n[0], n[3], n[6] }, { n[1], n[4], n[7] }, { n[2], n[5], n[8] }, { 0, 0, 0 } };
}

// From the model's frame to the piece's own. A flat model stays flat.
static lp_placement fit_model(lp_home *h, const lp_piece *piece)
{
    lp_placement turn = read_rotation(h, piece->element);
    lp_box3 box = box_of(piece->model, &turn);
    lp_vec3 size = lp_sub3(box.max, box.min);
    double least = 1e-6 * lp_length3(size) + 1e-30;
    lp_placement scale = { { piece->size.x / lp_max(size.x, least), 0, 0 },
                           { 0, piece->size.y / lp_max(size.y, least), 0 },
                           { 0, 0, piece->size.z / lp_max(size.z, least) },
                           { 0, 0, 0 } };
    turn.origin = lp_scale3(lp_add3(box.min, box.max), -0.5);
    return lp_place_within(&scale, turn);
}

// Mirrored, pitched, rolled, centred again, turned and moved.
static void place(lp_home *h, lp_piece *piece, const lp_placement *fit)
{
    const lp_element *e = piece->element;
    double pitch = lp_home_number(h, e, "pitch", 0), roll = lp_home_number(h, e, "roll", 0),
           height = piece->size.y;
    const lp_placement pitched = { { lp_home_flag(e, "modelMirrored", false) ? -1 : 1, 0, 0 },
                                   { 0, cos(pitch), -sin(pitch) },
                                   { 0, sin(pitch), cos(pitch) },
                                   { 0, 0, 0 } };
    const lp_placement rolled = {
        { cos(roll), -sin(roll), 0 }, { sin(roll), cos(roll), 0 }, { 0, 0, 1 }, { 0, 0, 0 }
    };
    lp_placement tilt = lp_place_within(&rolled, pitched);
    if (pitch != 0 || roll != 0) {
        lp_placement whole = lp_place_within(&tilt, *fit);
        lp_box3 box = box_of(piece->model, &whole);
        tilt.origin = lp_scale3(lp_add3(box.min, box.max), -0.5);
        height = box.max.y - box.min.y;
    }
    double angle = lp_home_number(h, e, "angle", 0);
    piece->on_plan = (lp_frame){ lp_home_point(h, e, "x", "y"), { cos(angle), sin(angle) } };
    piece->bottom = piece->level->elevation + lp_home_length(h, e, "elevation", 0);
    piece->top = piece->bottom + height;
    const lp_placement turned = { { cos(angle), 0, sin(angle) },
                                  { 0, 1, 0 },
                                  { -sin(angle), 0, cos(angle) },
                                  { piece->on_plan.origin.x, piece->bottom + height / 2,
                                    piece->on_plan.origin.z } };
    piece->placement = lp_place_within(&turned, tilt);
}

// The piece's colour wins over its texture, that over its own materials, and those over the model's. False if the
// group is hidden.
static bool choose_paint(lp_home *h, const lp_element *e, const lp_model_group *group, lp_paint *paint)
{
    *paint = group->paint;
    const lp_element *own = NULL, *texture = lp_first_tagged(e->first, "texture");
    LP_EACH_CHILD(material, e, "material")
    if (lp_attribute_is(material, "name", group->material)) own = material;
    int64_t color = lp_home_color(h, e, "color");
    if (color < 0 && !texture && own) {
        color = lp_home_color(h, own, "color");
        texture = lp_first_tagged(own->first, "texture");
        paint->shininess = lp_home_number(h, own, "shininess", paint->shininess);
        if (color >= 0 && color >> 24 == 0) return false;
    }
    paint->shininess = lp_home_number(h, e, "shininess", paint->shininess);
    if (color >= 0) *paint = (lp_paint){ (lp_color)(color & 0xffffff), paint->shininess, NULL, NULL };
    if (color < 0 && texture) paint->texture = texture;
    return true;
}

static void add_part(lp_home *h, lp_piece *piece, const lp_model_group *group, const lp_placement *fit,
                     bool in_wall)
{
    lp_paint paint;
    bool shown = choose_paint(h, piece->element, group, &paint) && group->opacity > 0;
    // A window's glass is often hidden only to see through it.
    if (group->role == LP_MARKER || (!shown && group->role != LP_PANE)) return;
    lp_piece_part part = { group, .corners = LP_NEW(&piece->arena, lp_vec3, group->count), .count = group->count,
                           .pane = group->role == LP_PANE || group->opacity < 1 };
    if (part.pane)
        part.material = in_wall || group->role == LP_PANE ? "glass" : lp_home_glass(h, group->opacity);
    else
        part.material = group->role == LP_LOOKING_GLASS ? lp_home_mirror(h) : lp_home_material(h, paint);
    if (!part.pane && paint.image && group->uvs &&
        (part.uvs = LP_NEW(&piece->arena, double, 2 * (size_t)part.count)))
        memcpy(part.uvs, group->uvs, 2 * (size_t)part.count * sizeof(double));
    for (int32_t i = 0; part.corners && i < part.count; i++)
        part.corners[i] = lp_place_point(fit, group->corners[i]);
    LP_PUSH(&piece->arena, &piece->parts, part);
}

void lp_part_filter(lp_piece_part *part, const bool *keep)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < part->count; i++) {
        if (!keep[i / 3]) continue;
        if (part->uvs) memmove(part->uvs + 2 * (size_t)kept, part->uvs + 2 * (size_t)i, 2 * sizeof(double));
        part->corners[kept++] = part->corners[i];
    }
    part->count = kept;
}

// Parts that are alike become one. Corners are kept to a hundredth of a millimetre, which saves well.
static lp_mesh_parts merge_parts(lp_piece *piece)
{
    LP_ARRAY(lp_mesh_part) merged = { 0 };
    LP_EACH (lp_piece_part, first, piece->parts) {
        lp_numbers triangles = { 0 }, uvs = { 0 };
        for (lp_piece_part *p = first; p < piece->parts.items + piece->parts.count && (first->count || p > first);
             p++) {
            if (p->material != first->material || p->pose != first->pose || !p->uvs != !first->uvs ||
                !LP_RESERVE(&piece->arena, &triangles, 3 * p->count))
                continue;
            for (int32_t i = 0; i < p->count; i++) {
                lp_vec3 at = lp_place_point(&piece->placement, p->corners[i]);
                const double along[3] = { at.x, at.y, at.z };
                for (int k = 0; k < 3; k++)
                    LP_PUSH(&piece->arena, &triangles,
                            (double)(int64_t)(along[k] * 1e5 + copysign(0.5, along[k])) / 1e5);
                for (int k = 0; p->uvs && k < 2; k++) LP_PUSH(&piece->arena, &uvs, p->uvs[2 * i + k]);
            }
            p->count = 0;
        }
        lp_mesh_part part = lp_mesh_part_defaults();
        part.material = first->material;
        part.pose = first->pose;
        part.triangles = (lp_values){ triangles.items, triangles.count };
        part.uvs = (lp_values){ uvs.items, uvs.count };
        if (triangles.count > 0) LP_PUSH(&piece->arena, &merged, part);
    }
    return (lp_mesh_parts){ merged.items, merged.count };
}

static void add_mesh(lp_home *h, lp_piece *piece)
{
    const lp_element *e = piece->element;
    double width = lp_home_length(h, e, "widthInPlan", piece->size.x),
           depth = lp_home_length(h, e, "depthInPlan", piece->size.z);
    lp_vec2 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = lp_tidy_point(lp_from_frame(piece->on_plan, i == 1 || i == 2 ? width / 2 : -width / 2,
                                                 i < 2 ? -depth / 2 : depth / 2));
    lp_mesh_def mesh = lp_mesh_defaults();
    mesh.id = piece->id;
    mesh.name = piece->name;
    mesh.parts = merge_parts(piece);
    mesh.footprint = (lp_ring){ corners, 4 };
    mesh.roof = width * depth >= ROOF_AREA &&
                lp_min(piece->size.y, lp_min(piece->size.x, piece->size.z)) <= ROOF_THICKNESS &&
                piece->top > piece->level->elevation + HEADROOM &&
                (piece->placement.y.y < 0.9999 || piece->size.y <= ROOF_THICKNESS);
    for (int i = 0; i < mesh.parts.count; i++) h->triangles += mesh.parts.parts[i].triangles.count / 9;
    if (h->triangles > LP_MOST_TRIANGLES)
        lp_home_check(
            h, e, LP_REFUSE(h->error, "the furniture has over %d triangles; hide some of it", LP_MOST_TRIANGLES));
    if (mesh.parts.count > 0 && !piece->arena.failed && lp_home_ok(h))
        lp_home_check(h, e, lp_mesh_add(h->scene, &mesh, NULL, h->error));
}

static void add_piece(lp_home *h, const lp_element *e, const lp_home_level *level)
{
    bool lamp = strcmp(e->tag, "light") == 0,
         in_wall = strcmp(e->tag, "doorOrWindow") == 0 || lp_home_flag(e, "doorOrWindow", false);
    lp_piece piece = { e,
                       lp_home_id(h, e,
                                  lamp      ? LP_LIGHTS
                                  : in_wall ? LP_OPENINGS
                                            : LP_MESHES),
                       lp_home_name(h, e),
                       level,
                       lp_home_model(h, lp_attribute(e, "model")),
                       lp_arena_on(&h->arena.allocator),
                       .size = { lp_home_length(h, e, "width", NAN), lp_home_length(h, e, "height", NAN),
                                 lp_home_length(h, e, "depth", NAN) } };
    piece.id = lp_home_free_id(h, LP_MESHES, piece.id);
    if (!lp_home_ok(h)) return;
    lp_placement fit = fit_model(h, &piece);
    place(h, &piece, &fit);
    if (!(lp_length3(piece.size) + lp_length3(piece.placement.origin) < 1e6))
        lp_home_check(h, e, LP_REFUSE(h->error, "it is over 1,000 km wide or away; move or resize it"));

    // A box would shut in a lamp, and shut out the daylight.
    bool boxless = piece.model->fault && (lamp || in_wall);
    if (piece.model->fault)
        lp_tell(&h->options->notices, LP_NOTICE_SKIPPED, "the model of \"%.200s\": %s. %s", lp_home_label(h, e),
                piece.model->fault,
                !boxless ? "Its box stands in."
                : lamp   ? "It is a bare lamp."
                         : "It is a plain opening of its size.");
    if (lp_first_tagged(e->first, "transformation")) lp_roll_add(&h->remarks[LP_POSED], lp_home_label(h, e));
    LP_EACH (const lp_model_group, group, piece.model->groups)
        if (!boxless) add_part(h, &piece, group, &fit, in_wall);
    if (!piece.arena.failed && lp_home_ok(h)) {
        lp_piece_thin_panes(&piece);
        if (lamp) lp_piece_add_lamp(h, &piece);
        if (in_wall) lp_piece_cut_walls(h, &piece);
        lp_piece_cut_floors(h, &piece);
        add_mesh(h, &piece);
    }
    h->arena.failed |= piece.arena.failed;
    lp_arena_clear(&piece.arena);
}

// The members of a group have their own places in the home, so the group adds nothing to them.
static void add_members(lp_home *h, const lp_element *group)
{
    static const char *const tags[] = { "furnitureGroup", "pieceOfFurniture", "doorOrWindow", "light",
                                        "shelfUnit" };
    for (const lp_element *e = group->first; e && lp_home_ok(h); e = e->next) {
        int kind = 0;
        while (kind < LP_COUNT(tags) && strcmp(e->tag, tags[kind]) != 0) kind++;
        const lp_home_level *level = kind < LP_COUNT(tags) ? lp_home_level_of(h, e) : NULL;
        if (!level) continue;
        if (!lp_home_flag(e, "visible", true))
            lp_roll_add(&h->remarks[LP_HIDDEN], lp_home_label(h, e));
        else if (kind == 0)
            add_members(h, e);
        else
            add_piece(h, e, level);
    }
}

void lp_home_add_pieces(lp_home *h)
{
    add_members(h, h->root);
}

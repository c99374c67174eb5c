// Glass is modelled as a thin box, and the scene's glass is a pane with both its faces. So a face of glass that
// has another close behind it is left out, and with it the box's rim.
#include "base/boxtree.h"
#include "formats/sh3d/piece.h"

// In metres. It takes in double glazing, and a model that has been stretched to fit a thick wall.
#define THICKEST 0.06

typedef struct sheet {
    const lp_vec3 *corners;
    lp_vec3 normal, middle; // the normal points the same way for both faces of a box
    double width;           // its least
} sheet;

static sheet measure(const lp_vec3 *corners)
{
    lp_vec3 a = lp_sub3(corners[1], corners[0]), b = lp_sub3(corners[2], corners[0]), normal = lp_cross3(a, b);
    double longest = lp_max(lp_max(lp_length3(a), lp_length3(b)), lp_length3(lp_sub3(a, b))),
           twice_area = lp_length3(normal) + 1e-30;
    // Not the very centre, which may be over the diagonal of the face behind.
    return (sheet){ corners,
                    lp_scale3(normal, copysign(1 / twice_area, lp_dot3(normal, (lp_vec3){ 0.31, 0.47, 0.83 }))),
                    lp_along3(lp_along3(corners[0], a, 0.31), b, 0.37), twice_area / (longest + 1e-30) };
}

// How far behind the middle of `a` it is; negative if it is not.
static double distance_behind(const sheet *a, const sheet *b)
{
    double facing = lp_dot3(a->normal, b->normal);
    if (facing < 0.95) return -1;
    double distance = lp_dot3(lp_sub3(a->middle, b->corners[0]), b->normal) / facing;
    lp_vec3 p = lp_along3(a->middle, a->normal, -distance);
    int sides = 0;
    for (int k = 0; k < 3; k++)
        sides += lp_dot3(lp_cross3(lp_sub3(b->corners[(k + 1) % 3], b->corners[k]), lp_sub3(p, b->corners[k])),
                         b->normal) > 0;
    return sides % 3 == 0 ? lp_max(distance, distance > -1e-6 ? 0 : -1) : -1;
}

// Along its width and its height, as most panes stand.
static lp_box front_of(const sheet *s)
{
    lp_box box = LP_EMPTY_BOX;
    for (int k = 0; k < 3; k++)
        box = lp_box_with(box, (lp_vec2){ s->corners[k].x, s->corners[k].y + 0.5 * s->corners[k].z });
    return lp_box_grown(box, THICKEST);
}

void lp_piece_thin_panes(lp_piece *piece)
{
    LP_ARRAY(sheet) sheets = { 0 };
    LP_EACH (const lp_piece_part, part, piece->parts)
        for (int32_t i = 0; part->pane && i < part->count; i += 3)
            LP_PUSH(&piece->arena, &sheets, measure(part->corners + i));
    lp_box *boxes = LP_NEW(&piece->arena, lp_box, sheets.count);
    bool *keep = LP_NEW(&piece->arena, bool, sheets.count);
    if (sheets.count == 0 || piece->arena.failed) return;
    for (int32_t i = 0; i < sheets.count; i++) boxes[i] = front_of(&sheets.items[i]);
    lp_boxtree tree;
    lp_indices near = { 0 };
    if (!lp_boxtree_build(&tree, &piece->arena, boxes, sheets.count)) return;

    const sheet *widest = sheets.items;
    double thickness = 0;
    for (int32_t i = 0; i < sheets.count; i++) {
        const sheet *s = &sheets.items[i];
        lp_vec2 at = { s->middle.x, s->middle.y + 0.5 * s->middle.z };
        lp_boxtree_find(&tree, (lp_box){ at, at }, &piece->arena, &near);
        keep[i] = true;
        for (int32_t k = 0; k < near.count && keep[i]; k++) {
            double distance = near.items[k] == i ? -1 : distance_behind(s, &sheets.items[near.items[k]]);
            // Of two faces in one place, the first stays.
            keep[i] = distance < 0 || distance > THICKEST || (distance < 1e-6 && near.items[k] > i);
            if (!keep[i]) thickness = lp_max(thickness, distance);
        }
        if (s->width > widest->width) widest = s;
    }
    for (int32_t i = 0; i < sheets.count && widest->width > 4 * thickness; i++)
        keep[i] &= sheets.items[i].width > 1.01 * thickness ||
                   fabs(lp_dot3(sheets.items[i].normal, widest->normal)) > 0.1;
    LP_EACH (lp_piece_part, part, piece->parts) {
        int32_t triangles = part->pane ? part->count / 3 : 0;
        if (part->pane) lp_part_filter(part, keep);
        keep += triangles;
    }
}

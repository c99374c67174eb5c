// A mesh on the plan is its footprint, or else its section: the lines along which a level plane cuts it.
#include "codec/canvas.h"
#include "scene/mesh.h"

// Above the floor, in metres: over the desks, and through the windows. The odd figure keeps it clear of edges.
#define CUT 1.2003

static void cut_part(lp_canvas *c, lp_panel *panel, const lp_placement *placement, const lp_mesh_part *part,
                     double y, bool pane)
{
    for (int i = 0; i < part->triangles.count / 3; i += 3) {
        lp_vec3 corners[3];
        for (int k = 0; k < 3; k++) corners[k] = lp_part_corner(placement, part, i + k);
        lp_section_line cut = { .pane = pane };
        int count = 0;
        for (int k = 0; k < 3; k++) {
            lp_vec3 a = corners[k], b = corners[(k + 1) % 3];
            if ((a.y < y) != (b.y < y))
                cut.ends[count++] = lp_mix(lp_on_plan(a), lp_on_plan(b), (y - a.y) / (b.y - a.y));
        }
        if (count == 2) LP_PUSH(&c->arena, &panel->cuts, cut);
    }
}

// Whether it is furniture of that level. The model of a door or a window is not: its opening has a symbol.
static bool stands_on(const lp_scene *scene, const lp_mesh_def *mesh, const lp_level_def *level)
{
    lp_opening_id filled = lp_opening_find(scene, mesh->id);
    if (filled.generation && lp_opening_get(scene, filled)->model) return false;
    lp_mesh_figures f = lp_mesh_measure(mesh);
    return f.max.y > level->elevation && f.min.y < level->elevation + level->height;
}

void lp_cut_meshes(lp_canvas *c, lp_panel *panel)
{
    const lp_level_def *level = lp_level_get(c->scene, panel->level);
    LP_EACH_ITEM (const lp_mesh_def, mesh, c->scene, LP_MESHES) {
        if (mesh->terrain) continue;
        if (mesh->footprint.count > 0) {
            if (stands_on(c->scene, mesh, level) && !mesh->roof) LP_PUSH(&c->arena, &panel->pieces, mesh_slot);
            continue;
        }
        lp_placement placement = lp_mesh_placement(mesh);
        for (const lp_mesh_part *part = mesh->parts.parts; part < mesh->parts.parts + mesh->parts.count; part++) {
            cut_part(c, panel, &placement, part, level->elevation + lp_min(CUT, 0.6 * level->height),
                     lp_is_set(lp_mesh_part_finish(c->scene, mesh, part).transmittance));
        }
    }
}

// Narrows the stretch from `low` to `high` of a line to where one coordinate is between `min` and `max`.
static void keep_between(double from, double to, double min, double max, double *low, double *high)
{
    if (from == to) {
        if (from < min || from > max) *high = -1;
        return;
    }
    double enters = (min - from) / (to - from), leaves = (max - from) / (to - from);
    *low = lp_max(*low, lp_min(enters, leaves));
    *high = lp_min(*high, lp_max(enters, leaves));
}

void lp_draw_section(lp_canvas *c, const lp_panel *panel)
{
    for (int pane = 1; pane >= 0 && panel->cuts.count > 0; pane--) {
        lp_text_put(&c->text,
                    "<path class=\"section\" fill=\"none\" stroke-linecap=\"round\" stroke=\"%c\" "
                    "stroke-width=\"%2\" d=\"",
                    pane ? c->palette->glass : c->palette->wall, 2.4 * lp_min(c->unit, c->scale / 30));
        LP_EACH (const lp_section_line, cut, panel->cuts) {
            double low = 0, high = 1;
            keep_between(cut->ends[0].x, cut->ends[1].x, panel->view.min.x, panel->view.max.x, &low, &high);
            keep_between(cut->ends[0].z, cut->ends[1].z, panel->view.min.z, panel->view.max.z, &low, &high);
            if (cut->pane != pane || low >= high) continue;
            lp_path_to(c, panel, "M", lp_mix(cut->ends[0], cut->ends[1], low));
            lp_path_to(c, panel, "L", lp_mix(cut->ends[0], cut->ends[1], high));
        }
        lp_text_put(&c->text, "\"/>\n");
    }
}

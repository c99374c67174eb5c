// Where a point is in the shell, and where a lamp that lies in a surface shines from.
#include "plan/shell.h"

lp_whereabouts lp_shell_whereabouts(const lp_shell *shell, lp_vec3 p)
{
    lp_whereabouts found = LP_OUTDOORS;
    LP_EACH (const lp_strata, level, shell->levels) {
        double y = p.y - level->elevation;
        if (y < level->base || y > level->summit) continue;
        const lp_tract *tract = lp_cells_tract_at(level->cells, lp_on_plan(p));
        lp_vec2 at = lp_sub(lp_on_plan(p), level->cells->centre);
        if (lp_stratum_at(level, (int32_t)(tract - level->cells->tracts.items), at, y)->matter == LP_SOLID)
            return LP_BURIED;
        if (tract->flags & LP_FLOOR && y <= level->roof) found = LP_INDOORS;
    }
    return found;
}

// Tries the 26 places around p. If they differ, moves p toward those most like a room.
static lp_whereabouts nudge(const lp_shell *shell, lp_vec3 *p)
{
    lp_vec3 pull[3] = { 0 }, first[3] = { 0 };
    int count[3] = { 0 };
    for (int i = 0; i < 27; i++) {
        lp_vec3 way = { (i + 1) % 3 - 1, (i / 3 + 1) % 3 - 1,
                        (i / 9 + 1) % 3 - 1 }; // NOLINT(bugprone-integer-division)
        lp_whereabouts there = lp_shell_whereabouts(shell, lp_add3(*p, lp_scale3(way, LP_IN_SURFACE)));
        pull[there] = lp_add3(pull[there], way);
        if (count[there]++ == 0) first[there] = way;
    }
    lp_whereabouts best = count[LP_INDOORS] ? LP_INDOORS : count[LP_OUTDOORS] ? LP_OUTDOORS : LP_BURIED;
    if (best == LP_BURIED || count[best] == 27) return best;
    lp_vec3 seat = lp_length3(pull[best]) > 0 ? lp_add3(*p, lp_scale3(lp_unit3(pull[best]), LP_SEAT)) : *p;
    *p = lp_shell_whereabouts(shell, seat) == best ? seat : lp_add3(*p, lp_scale3(first[best], LP_IN_SURFACE));
    return best;
}

// The unit normal of a wall of no thickness that p lies in; zero if there is none.
static lp_vec2 sheet_normal(const lp_shell *shell, lp_vec3 p)
{
    LP_EACH (const lp_strata, level, shell->levels) {
        const lp_cells *cells = level->cells;
        lp_point point;
        double y = p.y - level->elevation;
        if (y < 0 || y > level->ceiling || !lp_cells_snap(cells, lp_on_plan(p), &point)) continue;
        int32_t edge = lp_cells_sheet_at(cells, lp_cells_locate(cells, point), lp_on_plan(p));
        if (edge >= 0)
            return lp_left(lp_toward(lp_point_steps(lp_edge_start(&cells->mesh, edge)),
                                     lp_point_steps(lp_edge_end(&cells->mesh, edge))));
    }
    return (lp_vec2){ 0 };
}

lp_vec3 lp_shell_follow_ceiling(const lp_shell *shell, lp_vec3 p)
{
    LP_EACH (const lp_strata, level, shell->levels)
        if (p.y > level->elevation + level->ceiling && p.y < level->elevation + level->height + 1e-6)
            p.y = level->elevation + level->ceiling;
    return p;
}

int lp_shell_seat(const lp_shell *shell, lp_vec3 p, lp_vec3 seats[2])
{
    p = lp_shell_follow_ceiling(shell, p);
    if (nudge(shell, &p) == LP_BURIED) return 0;
    lp_vec2 normal = lp_scale(sheet_normal(shell, p), LP_SEAT);
    seats[0] = p;
    if (lp_length(normal) == 0) return 1;
    int count = 0;
    for (int side = -1; side <= 1; side += 2) {
        lp_vec3 seat = { p.x + side * normal.x, p.y, p.z + side * normal.z };
        if (lp_shell_whereabouts(shell, seat) == lp_shell_whereabouts(shell, p)) seats[count++] = seat;
    }
    return count > 0 ? count : 1;
}

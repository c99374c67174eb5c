// Levels, and the height of each: what a wall must reach to stop light on the plan.
#include "base/sort.h"
#include "formats/sh3d/home.h"

// In metres. Nobody stands under less than the first. Walls that are lower than their level by up to the second
// were drawn to reach its ceiling.
#define HEADROOM 1.8
#define NEARLY 0.15
#define SAME_ELEVATION 0.005

// The height that most of a level's full walls have, by their length; 0 if it has none.
static double usual_wall_height(lp_home *h, lp_level_id level)
{
    lp_keyed_list heights = { 0 };
    LP_EACH_CHILD(wall, h->root, "wall")
    {
        const lp_home_level *own = lp_home_level_of(h, wall);
        if (!own || own->id.slot != level.slot) continue;
        double height = lp_home_length(h, wall, "height", lp_home_length(h, h->root, "wallHeight", 2.5));
        height = lp_min(lp_max(height, lp_home_length(h, wall, "heightAtEnd", 0)), 1000);
        double length =
            lp_distance(lp_home_point(h, wall, "xStart", "yStart"), lp_home_point(h, wall, "xEnd", "yEnd"));
        if (height >= HEADROOM)
            LP_PUSH(&h->arena, &heights,
                    (lp_keyed){ (uint64_t)llround(height * 1e6), (int32_t)lp_min(1 + length * 100, 1e6) });
    }
    double best = 0, longest = 0, run = 0;
    lp_sort(&h->arena, heights.items, heights.count);
    LP_EACH (const lp_keyed, k, heights) {
        run = k->value + (k > heights.items && k[-1].key == k->key ? run : 0);
        if (run > longest) best = (double)k->key / 1e6;
        longest = lp_max(longest, run);
    }
    return best;
}

static void settle_height(lp_home *h, lp_home_level *level)
{
    lp_level_def def = *lp_level_get(h->scene, level->id);
    double above = INFINITY, walls = usual_wall_height(h, level->id);
    LP_EACH (const lp_home_level, other, h->levels)
        if (other->id.generation && other->elevation > def.elevation + HEADROOM)
            above = lp_min(above, other->elevation - def.elevation);
    level->top = above == INFINITY;
    def.height = lp_to_micrometre(lp_min(def.height, above));
    if (!level->top && walls < def.height - 1e-4 && walls > def.height - NEARLY) {
        lp_roll_add(&h->remarks[LP_LOWERED_LEVEL], def.name ? def.name : def.id);
        def.height = walls;
    }
    if (level->top && walls > 0) def.height = walls;
    lp_home_check(h, level->element, lp_level_set(h->scene, level->id, &def, h->error));
}

static void add_level(lp_home *h, lp_home_level *level)
{
    const lp_element *e = level->element;
    const lp_home_level *below = NULL;
    for (const lp_home_level *other = h->levels.items; other < level; other++)
        if (other->id.generation) below = other;
    if (!lp_home_flag(e, "viewable", true)) {
        lp_roll_add(&h->remarks[LP_HIDDEN], lp_home_label(h, e));
    } else if (below && level->elevation - below->elevation < SAME_ELEVATION) {
        level->id = below->id;
        lp_roll_add(&h->remarks[LP_MERGED_LEVEL], lp_home_label(h, e));
    } else {
        lp_level_def def = lp_level_defaults();
        def.id = e ? lp_home_id(h, e, LP_LEVELS) : "home";
        def.name = e ? lp_home_name(h, e) : "Home";
        def.elevation = level->elevation;
        def.height = lp_max(level->height, 0.05);
        // The lowest level has no slab.
        def.slab = below ? lp_home_length(h, e, "floorThickness", 0) : 0;
        lp_home_check(h, e, lp_level_add(h->scene, &def, &level->id, h->error));
    }
}

void lp_home_add_levels(lp_home *h)
{
    double usual = lp_home_length(h, h->root, "wallHeight", 2.5);
    LP_EACH_CHILD(e, h->root, "level")
    {
        if (h->levels.count == LP_MOST_LEVELS)
            lp_home_check(h, e, LP_REFUSE(h->error, "there are over %d levels; split the home", LP_MOST_LEVELS));
        if (!lp_home_ok(h) || !LP_RESERVE(&h->arena, &h->levels, 1)) return;
        lp_home_level level = {
            e, { 0 }, lp_home_length(h, e, "elevation", 0), lp_home_length(h, e, "height", usual), false
        };
        double index = lp_home_number(h, e, "elevationIndex", 0);
        lp_home_level *at = h->levels.items + h->levels.count++;
        for (; at > h->levels.items && (at[-1].elevation > level.elevation ||
                                        (at[-1].elevation == level.elevation &&
                                         lp_home_number(h, at[-1].element, "elevationIndex", 0) > index));
             at--)
            *at = at[-1];
        *at = level;
    }
    if (h->levels.count == 0) LP_PUSH(&h->arena, &h->levels, (lp_home_level){ .height = usual });
    LP_EACH (lp_home_level, level, h->levels) add_level(h, level);
    LP_EACH (lp_home_level, level, h->levels)
        if (level->id.generation && lp_home_ok(h)) settle_height(h, level);

    // The stand-in for a wall is a painted one that has aged, and the home's are white.
    lp_material_def white = lp_material_defaults();
    white.id = "wall";
    white.reflectance = 0.8;
    lp_home_check(h, NULL, lp_material_add(h->scene, &white, NULL, h->error));
}

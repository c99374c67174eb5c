// A figure for each point of a grid, as a tile of its cell's size.
#include "base/sort.h"
#include "codec/canvas.h"

void lp_draw_tiles(lp_canvas *c, const lp_panel *panel)
{
    const lp_tiles *tiles = c->drawing->tiles;
    for (int band = 0; band < c->band_count; band++) {
        lp_text_put(&c->text, "<path class=\"tiles\" fill=\"%c\" d=\"", lp_band_color(band, c->band_count));
        for (const lp_tile *t = tiles->items; t < tiles->items + tiles->count; t++) {
            if (t->level.slot != panel->level.slot ||
                lp_last_not_above(c->limits, c->band_count, t->value) != band)
                continue;
            // A little large, so that the floor does not show between two bands.
            lp_vec2 corners[4], half = lp_along(lp_scale(t->size, 0.5), (lp_vec2){ 1, 1 }, 0.4 / c->scale);
            for (int k = 0; k < 4; k++)
                corners[k] = lp_from_frame((lp_frame){ t->centre, t->axis }, (k + 1) & 2 ? half.x : -half.x,
                                           k & 2 ? half.z : -half.z);
            lp_path_rings(c, panel, &(lp_ring){ corners, 4 }, 1);
        }
        lp_text_put(&c->text, "\"/>\n");
    }
}

// Within one slice of the view, a light's sphere covers a rectangle of tiles. So each slice keeps a mask of the
// lights in each column and in each row, and a froxel's lights are those in both. No list can fill up.
#include "live/lights.h"

#include <string.h>

// In metres: all that is nearer is in the first slice.
#define NEAREST 0.3F

// A sphere is taken to be this much larger, and a slice this much deeper, than rounding in a shader could make
// them.
#define SLACK 1.002F

enum { LINES = LP_FROXEL_COLUMNS + LP_FROXEL_ROWS };

typedef struct binner {
    uint32_t *masks;
    int words;
    float depths[LP_FROXEL_SLICES + 1], inverses[LP_FROXEL_SLICES + 1];
    float slices_each; // in a doubling of the depth
} binner;

// The tiles of one axis, between two depths whose inverses are given. `low` and `high` are in halves of the view.
static void mark(uint32_t *masks, int words, uint32_t bit, int tiles, float low, float high, float near, float far)
{
    const float first = (low * (low < 0 ? near : far) + 1) * 0.5F * (float)tiles,
                last = (high * (high > 0 ? near : far) + 1) * 0.5F * (float)tiles;
    if (last < 0 || first > (float)tiles) return;
    for (int tile = first > 0 ? (int)first : 0, end = last < (float)tiles ? (int)last + 1 : tiles; tile < end;
         tile++)
        masks[tile * words] |= bit;
}

static void bin(const binner *b, int index, lp_float3 centre, float radius, const float widths[2])
{
    int slice = centre.z - radius > NEAREST
                    ? lp_min_int((int)(log2f((centre.z - radius) / NEAREST) * b->slices_each - 0.01F),
                                 LP_FROXEL_SLICES - 1)
                    : 0;
    for (; slice < LP_FROXEL_SLICES && b->depths[slice] / SLACK < centre.z + radius; slice++) {
        const float start = b->depths[slice] / SLACK, end = b->depths[slice + 1] * SLACK;
        const float gap = centre.z < start ? start - centre.z
                          : centre.z > end ? centre.z - end
                                           : 0,
                    disc = sqrtf(gap < radius ? radius * radius - gap * gap : 0);
        const float near = centre.z - radius > start ? 1 / (centre.z - radius) : b->inverses[slice] * SLACK,
                    far = centre.z + radius < end ? 1 / (centre.z + radius) : b->inverses[slice + 1] / SLACK;
        uint32_t *masks = b->masks + slice * LINES * b->words + index / 32;
        mark(masks, b->words, 1U << index % 32, LP_FROXEL_COLUMNS, (centre.x - disc) * widths[0],
             (centre.x + disc) * widths[0], near, far);
        mark(masks + LP_FROXEL_COLUMNS * b->words, b->words, 1U << index % 32, LP_FROXEL_ROWS,
             (centre.y - disc) * widths[1], (centre.y + disc) * widths[1], near, far);
    }
}

static void put_axis(float out[4], lp_vec3 axis, lp_vec3 eye)
{
    const float row[4] = { (float)axis.x, (float)axis.y, (float)axis.z, (float)-lp_dot3(axis, eye) };
    memcpy(out, row, sizeof row);
}

void lp_bin_lights(lp_lights *l, const lp_eye *eye)
{
    lp_lights_frame *frame = &l->frame;
    const lp_eye_axes axes = lp_eye_axes_of(eye);
    const lp_vec3 from = lp_sub3(eye->position, l->options.origin);
    const float widths[2] = { (float)(1 / axes.tangents[0]), (float)(1 / axes.tangents[1]) };
    float furthest = 8 * NEAREST;
    for (const lp_record *r = l->records + frame->fixed_count; r < l->records + frame->count; r++)
        furthest = (float)lp_max(furthest,
                                 lp_dot3(lp_sub3(lp_widen(r->position), from), axes.forward) + r->range * SLACK);
    binner b = { l->froxels, frame->froxel_words = (frame->count + 127) / 128 * 4,
                 .slices_each = LP_FROXEL_SLICES / log2f(furthest / NEAREST) };
    for (int i = 0; i <= LP_FROXEL_SLICES; i++)
        b.inverses[i] = 1 / (b.depths[i] = i ? NEAREST * exp2f((float)i / b.slices_each) : 1e-6F);
    put_axis(frame->view[0], lp_scale3(axes.right, widths[0]), from);
    put_axis(frame->view[1], lp_scale3(axes.up, widths[1]), from);
    put_axis(frame->view[2], axes.forward, from);
    memcpy(frame->view[3], (float[4]){ 1 / NEAREST, b.slices_each, 0, 0 }, sizeof frame->view[3]);
    memset(b.masks, 0, sizeof *b.masks * LP_FROXEL_SLICES * LINES * b.words);
    for (int i = frame->fixed_count; i < frame->count; i++) {
        const lp_vec3 off = lp_sub3(lp_widen(l->records[i].position), from);
        const lp_float3 centre =
            lp_narrow((lp_vec3){ lp_dot3(off, axes.right), lp_dot3(off, axes.up), lp_dot3(off, axes.forward) });
        if (l->options.froxels) bin(&b, i, centre, l->records[i].range * SLACK + 1e-3F, widths);
        for (int line = 0; !l->options.froxels && line < LP_FROXEL_SLICES * LINES; line++)
            b.masks[line * b.words + i / 32] |= 1U << i % 32;
    }
}

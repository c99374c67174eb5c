// Each face's corners, and where its lightmap lies.
#include "base/text.h"
#include "codec/bsp/bsp.h"

#define FURTHEST 1e8

enum { MOST_CORNERS = 1024, STYLES = 4, NO_STYLE = 255, LUXEL_SHIFT = 4, QUAKE2_SKY = 4, QUAKE2_LIQUID = 8 };

typedef struct face {
    int32_t index;
    lp_plane plane;
    const uint8_t *texinfo, *styles; // its light's offset follows those
    lp_vec3 corners[MOST_CORNERS];
    int count;
} face;

static lp_status read_corner(const lp_bsp *b, const face *f, int64_t surfedge, lp_vec3 *out)
{
    const uint8_t *p, *edge;
    LP_TRY(lp_bsp_follow(b, LP_LUMP_FACES, f->index, LP_LUMP_SURFEDGES, surfedge, &p));
    int64_t signed_edge = lp_i32(p), number = signed_edge < 0 ? -signed_edge : signed_edge;
    LP_TRY(lp_bsp_follow(b, LP_LUMP_SURFEDGES, (int32_t)surfedge, LP_LUMP_EDGES, number, &edge));
    uint32_t first = lp_bsp_index(b, &edge), second = lp_bsp_index(b, &edge),
             vertex = signed_edge < 0 ? second : first;
    LP_TRY(lp_bsp_follow(b, LP_LUMP_EDGES, (int32_t)number, LP_LUMP_VERTICES, vertex, &p));
    *out = lp_bsp_vector(p);
    return lp_length3(*out) < FURTHEST
               ? LP_OK
               : lp_bsp_refuse(b, LP_LUMP_VERTICES, (int32_t)vertex, "it is not a number, or is vast");
}

static lp_status read_face(const lp_bsp *b, face *f)
{
    const uint8_t *p = lp_bsp_record(b, LP_LUMP_FACES, f->index), *plane;
    LP_TRY(lp_bsp_follow(b, LP_LUMP_FACES, f->index, LP_LUMP_PLANES, lp_bsp_index(b, &p), &plane));
    f->plane = lp_bsp_plane(plane);
    if (lp_bsp_index(b, &p)) f->plane = (lp_plane){ lp_scale3(f->plane.normal, -1), -f->plane.distance };
    int64_t first = lp_i32(p);
    p += 4;
    uint32_t count = lp_bsp_index(b, &p);
    if (count > MOST_CORNERS) return lp_bsp_refuse(b, LP_LUMP_FACES, f->index, "it has over 1,024 edges");
    LP_TRY(lp_bsp_follow(b, LP_LUMP_FACES, f->index, LP_LUMP_TEXINFO, lp_bsp_index(b, &p), &f->texinfo));
    f->styles = p;
    for (f->count = 0; f->count < (int)count; f->count++)
        LP_TRY(read_corner(b, f, first + f->count, &f->corners[f->count]));
    return LP_OK;
}

// Quake II has flags for sky and liquid, and the others go by a texture's name. One that is absent is solid.
static lp_status is_solid(const lp_bsp *b, const face *f, bool *solid)
{
    const lp_lump *textures = &b->lumps[LP_LUMP_TEXTURES];
    int64_t number = lp_i32(f->texinfo + 32);
    *solid = !b->quake2 || !(number & (QUAKE2_SKY | QUAKE2_LIQUID));
    if (b->quake2 || textures->count < 4) return LP_OK;
    if (number < 0 || number >= lp_i32(textures->bytes) || 8 + 4 * number > textures->count)
        return lp_bsp_refuse(b, LP_LUMP_TEXINFO, (int32_t)(f->texinfo - b->lumps[LP_LUMP_TEXINFO].bytes) / 40,
                             "it names a texture that is not listed");
    int64_t offset = lp_i32(textures->bytes + 4 + 4 * number);
    if (offset == -1) return LP_OK;
    if (offset < 0 || offset + 16 > textures->count)
        return lp_bsp_refuse(b, LP_LUMP_TEXTURES, (int32_t)number, "it is outside its lump");
    char start[4] = { 0 };
    memcpy(start, textures->bytes + offset, 3);
    *solid = start[0] != '*' && start[0] != '!' && !lp_same_word(start, "sky");
    return LP_OK;
}

static void read_axes(lp_chart *chart, const uint8_t *p)
{
    for (int i = 0; i < 8; i++) chart->axes[i / 4][i % 4] = lp_f32(p + 4 * i);
}

// The file does not give a lightmap's size, so this must round just as the compilers do: once, from double to
// float. A product of two floats is exact in a double, so fused multiplication changes nothing.
static lp_status measure(const lp_bsp *b, const face *f, lp_chart *chart)
{
    *chart = (lp_chart){ .size = { 1, 1 }, .shift = LUXEL_SHIFT };
    read_axes(chart, f->texinfo);
    for (int axis = 0; axis < 2 && f->count > 0; axis++) {
        double low = INFINITY, high = -INFINITY;
        for (int i = 0; i < f->count; i++) {
            double place = lp_chart_place(chart, axis, f->corners[i]);
            if (!(fabs(place) < FURTHEST))
                return lp_bsp_refuse(b, LP_LUMP_FACES, f->index,
                                     "its texture's axes are not numbers, or are vast");
            low = lp_min(low, (float)place);
            high = lp_max(high, (float)place);
        }
        chart->least[axis] = 16 * (int32_t)floor(low / 16);
        chart->size[axis] = (int32_t)(ceil(high / 16) - floor(low / 16)) + 1;
    }
    return LP_OK;
}

// An offset of -1 leaves it unlit.
static lp_status light(lp_bsp *b, const face *f, lp_lump_name lump, int32_t offset, lp_chart *chart)
{
    lp_world *w = b->world;
    if (offset == -1 || w->luxel_count == 0 || f->styles[0] == NO_STYLE) return LP_OK;
    if (offset < 0 || (size_t)(offset / b->sample_size) > w->luxel_count)
        return lp_bsp_refuse(b, lump, f->index, "its lightmap is outside the lighting lump");
    double next = (uint32_t)(offset / b->sample_size);
    chart->first_grid = (uint32_t)w->grids.count;
    chart->lit = true;
    for (; chart->grid_count < STYLES && f->styles[chart->grid_count] != NO_STYLE; chart->grid_count++) {
        const uint8_t style = f->styles[chart->grid_count];
        LP_PUSH(&w->arena, &w->grids, (lp_grid){ (uint32_t)lp_min(next, (double)w->luxel_count), style, 0 });
        w->facts.style_count = lp_max_int(w->facts.style_count, style + 1);
        next += (double)chart->size[0] * chart->size[1];
    }
    b->cut_short += next > (double)w->luxel_count;
    return LP_OK;
}

// Beside a decoupled lightmap, the classic one may be missing, and its grey bytes are all zero.
static lp_status light_decoupled(lp_bsp *b, const face *f)
{
    const uint8_t *p;
    LP_TRY(lp_bsp_follow(b, LP_LUMP_FACES, f->index, LP_LUMP_DECOUPLED, f->index, &p));
    lp_chart *classic = &b->world->charts[f->index], *fine = &b->world->fine_charts[f->index];
    *fine = (lp_chart){ .size = { (int32_t)lp_u16(p), (int32_t)lp_u16(p + 2) } };
    read_axes(fine, p + 8);
    if (fine->size[0] > 0 && fine->size[1] > 0) LP_TRY(light(b, f, LP_LUMP_DECOUPLED, lp_i32(p + 4), fine));
    if (!fine->lit)
        *fine = *classic;
    else if (!classic->lit || !b->colored)
        *classic = *fine;
    return LP_OK;
}

static lp_status add_face(lp_bsp *b, face *f, bool of_world)
{
    lp_world *w = b->world;
    lp_bsp_face *own = &b->faces[f->index];
    LP_TRY(read_face(b, f));
    LP_TRY(is_solid(b, f, &own->solid));
    for (int i = 0; i < f->count && of_world; i++) {
        lp_box3 box = lp_box3_with((lp_box3){ w->facts.min, w->facts.max }, f->corners[i]);
        w->facts.min = box.min;
        w->facts.max = box.max;
    }
    if (!own->solid) return LP_OK;
    LP_TRY(measure(b, f, &own->rectangle));
    w->charts[f->index] = own->rectangle;
    LP_TRY(light(b, f, LP_LUMP_FACES, lp_i32(f->styles + STYLES), &w->charts[f->index]));
    if (w->fine_charts != w->charts) LP_TRY(light_decoupled(b, f));
    if (of_world) lp_world_add_face(w, f->index, f->plane.normal, f->corners, f->count);
    if (of_world) lp_world_add_floor(w, f->index, f->plane, f->corners, f->count, &b->limits);
    return LP_OK;
}

lp_status lp_bsp_read_faces(lp_bsp *b)
{
    lp_world *w = b->world;
    const int32_t count = w->facts.face_count = b->lumps[LP_LUMP_FACES].count;
    const uint8_t *range = lp_bsp_record(b, LP_LUMP_MODELS, 1) - 8;
    int64_t first = lp_u32(range), end = first + lp_u32(range + 4), corners = 0;
    if (end > count) return lp_bsp_refuse(b, LP_LUMP_MODELS, 0, "its faces run past the end of their lump");
    w->charts = LP_NEW(&w->arena, lp_chart, count);
    w->fine_charts = b->lumps[LP_LUMP_DECOUPLED].count ? LP_NEW(&w->arena, lp_chart, count) : w->charts;
    b->faces = LP_NEW(&b->scratch, lp_bsp_face, count);
    face *f = LP_NEW(&b->scratch, face, 1);
    if (!w->charts || !w->fine_charts || !b->faces || !f) return LP_OUT_OF_MEMORY(b->error);
    w->facts.min = LP_EMPTY_BOX3.min;
    w->facts.max = LP_EMPTY_BOX3.max;
    for (; f->index < count; f->index++) {
        LP_TRY(add_face(b, f, f->index >= first && f->index < end));
        if ((corners += f->count) > 4 * (int64_t)b->lumps[LP_LUMP_SURFEDGES].count)
            return lp_bsp_refuse(b, LP_LUMP_FACES, f->index,
                                 "the faces so far have far more edges than there are");
    }
    if (b->cut_short)
        lp_tell(b->notices, LP_NOTICE_WARNING,
                "%d of the lightmaps run past the end of the lighting lump, and are black there", b->cut_short);
    if (w->facts.min.x > w->facts.max.x) w->facts.min = w->facts.max = (lp_vec3){ 0 };
    return LP_OK;
}

// Finds each texel's seat. It starts from the nearest place on its own chart and walks to its lattice point,
// stopping short of anything in the way; so a texel beside a wall, or inside one, is lit from its own side.
#include "base/status.h"
#include "solve/bake/baker.h"
#include "solve/curves.h"

// In metres: how far a seat keeps from a wall.
#define MARGIN 0.005

// And from its lattice point, which in a plan of round numbers is often right on a corner.
#define ASIDE ((lp_vec2){ 0.00037, 0.00023 })

// In texels: bilinear sampling reads no further from a piece than a diagonal.
#define READ 1.42

enum { TEXELS_IN_TASK = 4096 };

lp_probe_cell lp_probe_cell_at(const lp_plot *plot, int32_t x, int32_t y)
{
    const int32_t left = x / plot->stride * plot->stride,
                  right = lp_min_int(left + plot->stride, plot->size[0] - 1);
    const int32_t top = y / plot->stride * plot->stride,
                  bottom = lp_min_int(top + plot->stride, plot->size[1] - 1);
    const float across = x > left ? (float)(x - left) / (float)(right - left) : 0,
                down = y > top ? (float)(y - top) / (float)(bottom - top) : 0;
    return (
        lp_probe_cell){ { top * plot->size[0] + left, top * plot->size[0] + right, bottom * plot->size[0] + left,
                          bottom * plot->size[0] + right },
                        { (1 - across) * (1 - down), across * (1 - down), (1 - across) * down, across * down } };
}

typedef struct seater {
    const lp_baker *baker;
    const lp_plot *plot;
    const lp_panel *panel;
    lp_seat *seats;
    lp_links links;
    struct {
        lp_seat *seat;
        int corner;
    } waiting[LP_WAVE];
} seater;

static lp_vec2 corner_of(const seater *s, const lp_piece *piece, int k)
{
    return lp_on_panel(s->panel, lp_widen(s->baker->flat.corners.items[piece->first + k % piece->count]));
}

static lp_vec2 lattice_point(const lp_plot *plot, int32_t x, int32_t y)
{
    return (lp_vec2){ plot->origin[0] + (plot->first[0] + x) * plot->step[0],
                      plot->origin[1] + (plot->first[1] + y) * plot->step[1] };
}

static bool is_on_probe_lattice(const lp_plot *plot, int32_t x, int32_t y)
{
    return (x % plot->stride == 0 || x == plot->size[0] - 1) && (y % plot->stride == 0 || y == plot->size[1] - 1);
}

static lp_vec2 nearest_on(const seater *s, const lp_piece *piece, lp_vec2 p)
{
    lp_vec2 nearest = p, a = corner_of(s, piece, 0);
    double least = INFINITY;
    for (int k = 0; k < piece->count; k++) {
        const lp_vec2 b = corner_of(s, piece, k + 1), edge = lp_sub(b, a), off = lp_sub(p, a);
        if (lp_cross(edge, off) < 0) {
            const lp_vec2 on = lp_along(a, edge, lp_clamp(lp_dot(off, edge) / lp_dot(edge, edge), 0, 1));
            double distance2 = lp_dot(lp_sub(on, p), lp_sub(on, p));
            if (distance2 < least) nearest = on;
            least = lp_min(least, distance2);
        }
        a = b;
    }
    return nearest;
}

// The place in the piece's own plane.
static lp_vec3 raise(const seater *s, const lp_piece *piece, lp_vec2 p)
{
    const lp_vec3 normal = lp_side_normal(&s->baker->job.tracer, piece->side),
                  corner = lp_widen(s->baker->flat.corners.items[piece->first]),
                  level = lp_along3(lp_scale3(s->panel->axes[0], p.x), s->panel->axes[1], p.z);
    return lp_along3(level, s->panel->normal,
                     lp_dot3(lp_sub3(corner, level), normal) / lp_dot3(s->panel->normal, normal));
}

// Until it is seated, a seat has the nearest piece as its source, and that one's misfit as its x. Of pieces that
// cover it the highest wins, as a rug does over a floor.
static void claim_texels(const seater *s, int32_t index)
{
    const lp_plot *plot = s->plot;
    const lp_piece *piece = &s->baker->flat.pieces.items[index];
    const double read = READ * lp_max(lp_max(plot->step[0], plot->step[1]), s->baker->flat.texel);
    lp_box box = LP_EMPTY_BOX;
    for (int k = 0; k < piece->count; k++) box = lp_box_with(box, corner_of(s, piece, k));
    int32_t range[2][2] = { { 0 } };
    for (int k = 0; k < 4; k++) {
        const int axis = k / 2;
        const lp_vec2 end = k % 2 ? box.max : box.min;
        if (plot->step[axis] == 0) continue;
        double at =
            (((axis ? end.z : end.x) - plot->origin[axis]) / plot->step[axis] - plot->first[axis]) / plot->stride;
        range[axis][k % 2] =
            (int32_t)lp_clamp((k % 2 ? ceil(at) : floor(at)) * plot->stride, 0, plot->size[axis] - 1);
    }
    for (int32_t y = range[1][0]; y <= range[1][1]; y++) {
        for (int32_t x = range[0][0]; x <= range[0][1]; x++) {
            const lp_vec2 p = lattice_point(plot, x, y), on = nearest_on(s, piece, p);
            const double gap = lp_distance(p, on);
            lp_seat *seat = &s->seats[y * plot->size[0] + x];
            if (gap > read * (is_on_probe_lattice(plot, x, y) ? plot->stride : 1)) continue;
            const float height = (float)lp_dot3(raise(s, piece, on), s->panel->normal);
            if (seat->flags &&
                (gap > seat->position.x + 1e-6 || (gap > seat->position.x - 1e-6 && height <= seat->position.y)))
                continue;
            *seat = (lp_seat){ { (float)gap, height, 0 },
                               .source = index,
                               .flags = LP_SEAT_LIVE | (gap <= read ? LP_SEAT_NEEDED : 0) };
        }
    }
}

static lp_vec2 middle_of(const seater *s, const lp_piece *piece)
{
    lp_vec2 middle = { 0 };
    for (int k = 0; k < piece->count; k++) middle = lp_along(middle, corner_of(s, piece, k), 1.0 / piece->count);
    return middle;
}

// Draws it in from the piece's edges, toward its middle.
static lp_vec2 drawn_in(const seater *s, const lp_piece *piece, lp_vec2 p)
{
    const lp_vec2 middle = middle_of(s, piece);
    double share = 0;
    for (int k = 0; k < piece->count; k++) {
        const lp_vec2 a = corner_of(s, piece, k), edge = lp_sub(corner_of(s, piece, k + 1), a);
        double own = lp_cross(edge, lp_sub(p, a)), inner = lp_cross(edge, lp_sub(middle, a)),
               wanted = lp_min(MARGIN * lp_length(edge), inner / 4);
        if (own < wanted && inner > own) share = lp_max(share, (wanted - own) / (inner - own));
    }
    return lp_mix(p, middle, lp_min(share, 1));
}

// False if something was in the way.
static bool walk(const seater *s, const lp_piece *piece, lp_vec2 point, lp_seat *seat)
{
    const lp_tracer *tracer = &s->baker->job.tracer;
    const lp_vec3 normal = lp_side_normal(tracer, piece->side);
    const lp_vec2 on = nearest_on(s, piece, point);
    const lp_bend bend =
        lp_bend_at(tracer->shell, s->baker->normals, piece->side / 2, raise(s, piece, on), lp_narrow(normal));
    const lp_vec3 start = lp_along3(raise(s, piece, drawn_in(s, piece, on)), normal, lp_texel_lift(tracer));
    const lp_vec3 step = lp_sub3(
        lp_along3(raise(s, piece, s->panel->flat ? point : on), normal, lp_texel_lift(tracer) + bend.rise), start);
    const double length = lp_length3(step);
    lp_hit hit = { -1, 0 };
    if (length > 1e-6)
        hit = lp_tracer_shoot(tracer, lp_narrow(start), lp_narrow(lp_scale3(step, 1 / length)), 0,
                              (float)(length + MARGIN));
    seat->position =
        lp_narrow(lp_along3(start, step, hit.face < 0 ? 1 : lp_max(hit.distance - MARGIN, 0) / length));
    seat->normal = bend.normal;
    return hit.face < 0;
}

// It is if it looks up at the inside of a solid, or at a face that all but lies on it.
static bool is_buried(const seater *s, const lp_piece *piece, const lp_seat *seat)
{
    const lp_tracer *tracer = &s->baker->job.tracer;
    if (!tracer->shell->loose) return false;
    const lp_float3 normal = lp_narrow(lp_side_normal(tracer, piece->side));
    const lp_hit hit = lp_tracer_shoot(tracer, seat->position, normal, 0, 1e30F);
    return lp_is_inside_of(&s->baker->flat, hit, normal) ||
           (hit.face >= 0 && hit.distance < 2 * MARGIN && !lp_is_pane(tracer, hit.face));
}

// A small part may have all its lattice points in the parts that it joins, so there a buried seat tries again.
static void seat_texel(const seater *s, int32_t x, int32_t y, lp_seat *seat)
{
    const lp_piece *piece = &s->baker->flat.pieces.items[seat->source];
    const lp_vec2 point = lp_add(lattice_point(s->plot, x, y), ASIDE);
    if (walk(s, piece, point, seat) && s->panel->flat) seat->flags |= LP_SEAT_SHARED;
    if (is_on_probe_lattice(s->plot, x, y)) seat->flags |= LP_SEAT_GATHERS;
    if (!is_buried(s, piece, seat)) return;
    const lp_vec2 middle = middle_of(s, piece);
    seat->flags &= ~LP_SEAT_SHARED;
    if (!s->panel->barrier)
        walk(s, piece,
             lp_mix(point, middle, lp_min(s->baker->flat.texel / (lp_distance(point, middle) + 1e-9), 1)), seat);
    if (s->panel->barrier || is_buried(s, piece, seat)) seat->flags &= LP_SEAT_NEEDED;
}

static void trace_sights(seater *s)
{
    const lp_tracer *tracer = &s->baker->job.tracer;
    tracer->kernels->shadow(tracer->scene, &s->links, true);
    for (int i = 0; i < s->links.wave.count; i++)
        s->waiting[i].seat->sees |= (s->links.wave.face[i] < 0) << s->waiting[i].corner;
    s->links.wave.count = 0;
}

static void look_for_probes(seater *s, int32_t x, int32_t y, lp_seat *seat)
{
    const lp_probe_cell cell = lp_probe_cell_at(s->plot, x, y);
    for (int k = 0; k < 4; k++) {
        const lp_seat *probe = &s->seats[cell.seats[k]];
        if (cell.weights[k] == 0 || !(probe->flags & LP_SEAT_GATHERS)) continue;
        s->waiting[s->links.wave.count].seat = seat;
        s->waiting[s->links.wave.count].corner = k;
        lp_sight_line(&s->links, s->links.wave.count++, seat->position, seat->normal, probe->position,
                      probe->normal);
        if (s->links.wave.count == LP_WAVE) trace_sights(s);
    }
}

// Each seat that is not live takes the nearest that is, in two sweeps.
static void find_copies(const lp_plot *plot, lp_seat *seats)
{
    const int32_t width = plot->size[0], count = lp_plot_texels(plot);
    for (int32_t i = 0; i < count; i++)
        if (!(seats[i].flags & LP_SEAT_LIVE))
            seats[i] = (lp_seat){ .position.x = INFINITY, .source = -1, .flags = seats[i].flags };
    for (int32_t turn = 0; turn < 2 * count; turn++) {
        const int32_t i = turn < count ? turn : 2 * count - 1 - turn, x = i % width, y = i / width;
        for (int k = 0; k < 9 && !(seats[i].flags & LP_SEAT_LIVE); k++) {
            const int32_t column = x + k % 3 - 1, row = y + k / 3 - 1, next = row * width + column;
            if (column < 0 || row < 0 || column == width || row == plot->size[1]) continue;
            const int32_t live = seats[next].flags & LP_SEAT_LIVE ? next : seats[next].source,
                          across = live % width - x, down = live / width - y;
            if (live < 0 || (float)(across * across + down * down) >= seats[i].position.x) continue;
            seats[i].position.x = (float)(across * across + down * down);
            seats[i].source = live;
        }
    }
}

static void seat_plot(seater *s)
{
    const lp_plot *plot = s->plot;
    const int32_t width = plot->size[0], count = lp_plot_texels(plot);
    for (int32_t i = 0; i < plot->piece_count && !s->panel->pane; i++) claim_texels(s, plot->first_piece + i);
    for (int32_t i = 0; i < count; i++)
        if (s->seats[i].flags) seat_texel(s, i % width, i / width, &s->seats[i]);
    for (int32_t i = 0; i < count; i++)
        if ((s->seats[i].flags & (LP_SEAT_LIVE | LP_SEAT_GATHERS)) == LP_SEAT_LIVE)
            look_for_probes(s, i % width, i / width, &s->seats[i]);
    find_copies(plot, s->seats);
}

// A seat that sees no probe gets its own.
static void seat_run(void *context, int index)
{
    const lp_baker *b = context;
    const lp_plot *first = b->flat.plots.items + b->runs.items[index],
                  *end = b->flat.plots.items + b->runs.items[index + 1];
    seater s = { .baker = b };
    for (s.plot = first; s.plot < end; s.plot++) {
        s.panel = &b->flat.panels.items[s.plot->panel];
        s.seats = b->seats + s.plot->first_seat;
        seat_plot(&s);
    }
    trace_sights(&s);
    for (lp_seat *seat = b->seats + first->first_seat; seat < s.seats + lp_plot_texels(end - 1); seat++)
        if (seat->flags & LP_SEAT_LIVE && !seat->sees) seat->flags |= LP_SEAT_GATHERS;
}

lp_status lp_seat_texels(lp_baker *b, lp_error *error)
{
    lp_arena *arena = &b->job.arena;
    for (int32_t i = 0, start = -TEXELS_IN_TASK; i < b->flat.plots.count; i++) {
        if (b->flat.plots.items[i].first_seat - start < TEXELS_IN_TASK) continue;
        start = b->flat.plots.items[i].first_seat;
        LP_PUSH(arena, &b->runs, i);
    }
    LP_PUSH(arena, &b->runs, b->flat.plots.count);
    b->seats = LP_NEW(arena, lp_seat, b->flat.texels);
    if (arena->failed) return LP_OUT_OF_MEMORY(error);
    lp_job_begin_round(&b->job, 5 * b->flat.texels);
    return lp_job_run(&b->job, b->runs.count - 1, seat_run, b, 5 * b->flat.texels, error);
}

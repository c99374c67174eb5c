// Outlines as the home has them: SVG paths for cut-outs, and rooms that may cross themselves.
#include "formats/sh3d/home.h"

#include <glib.h>

enum { CHORDS = 12, MOST_POINTS = 2000, MOST_CROSSINGS = 64 };

typedef struct pen {
    const char *next;
    lp_arena *arena;
    lp_outlines *out;
    lp_vec2 at, control; // the last control point of a curve; else `at`
    int points;
    bool relative, failed;
} pen;

static double read_number(pen *p)
{
    char *end;
    p->next += strspn(p->next, " \t\r\n,");
    double number = g_ascii_strtod(p->next, &end);
    p->failed |= end == p->next || !(fabs(number) < 1e6);
    p->next = end;
    return p->failed ? 0 : number;
}

// One digit, which need have nothing after it.
static bool read_flag(pen *p)
{
    p->next += strspn(p->next, " \t\r\n,");
    p->failed |= *p->next != '0' && *p->next != '1';
    return !p->failed && *p->next++ == '1';
}

static lp_vec2 read_point(pen *p)
{
    double x = read_number(p), z = read_number(p);
    return p->relative ? lp_add(p->at, (lp_vec2){ x, z }) : (lp_vec2){ x, z };
}

static void line_to(pen *p, lp_vec2 to)
{
    p->failed |= p->out->count == 0 || ++p->points > MOST_POINTS;
    if (!p->failed) LP_PUSH(p->arena, &p->out->items[p->out->count - 1], to);
    p->at = p->control = to;
}

static void curve_to(pen *p, lp_vec2 first, lp_vec2 second, lp_vec2 to)
{
    lp_vec2 from = p->at;
    for (int i = 1; i <= CHORDS; i++) {
        double t = (double)i / CHORDS;
        lp_vec2 middle = lp_mix(first, second, t);
        line_to(p, lp_mix(lp_mix(lp_mix(from, first, t), middle, t), lp_mix(middle, lp_mix(second, to, t), t), t));
    }
}

// SVG 1.1, appendix F.6, worked in the frame where the ellipse is a unit circle.
static void arc_to(pen *p)
{
    double wide = fabs(read_number(p)), high = fabs(read_number(p)), turn = read_number(p) * LP_DEGREE;
    bool large = read_flag(p), clockwise = read_flag(p);
    lp_vec2 to = read_point(p);
    lp_frame frame = { lp_mix(p->at, to, 0.5), { cos(turn), sin(turn) } };
    lp_vec2 start = lp_to_frame(frame, p->at);
    if (wide > 1e-9 && high > 1e-9 && !lp_same(p->at, to)) {
        start = (lp_vec2){ start.x / wide, start.z / high };
        double reach = lp_length(start), radius = lp_max(reach, 1), half = asin(reach / radius);
        lp_vec2 centre = lp_scale(lp_left(start), (large == clockwise ? 1 : -1) * radius * cos(half) / reach);
        double first = atan2(start.z - centre.z, start.x - centre.x),
               sweep = (large ? 2 * LP_PI - 2 * half : 2 * half) * (clockwise ? 1 : -1);
        for (int i = 1; i < 2 * CHORDS; i++) {
            double angle = first + sweep * i / (2 * CHORDS);
            line_to(p, lp_from_frame(frame, wide * (centre.x + radius * cos(angle)),
                                     high * (centre.z + radius * sin(angle))));
        }
    }
    line_to(p, to);
}

static void draw(pen *p, char command)
{
    lp_vec2 first = strchr("ST", command)     ? lp_mix(p->control, p->at, 2)
                    : strchr("MLCQ", command) ? read_point(p)
                                              : p->at;
    if (command == 'M') LP_PUSH(p->arena, p->out, (lp_points){ 0 });
    if (command == 'H') first.x = read_number(p) + (p->relative ? p->at.x : 0);
    if (command == 'V') first.z = read_number(p) + (p->relative ? p->at.z : 0);
    if (command == 'A') {
        arc_to(p);
    } else if (command == 'C' || command == 'S') {
        lp_vec2 second = read_point(p);
        curve_to(p, first, second, read_point(p));
        p->control = second;
    } else if (command == 'Q' || command == 'T') {
        lp_vec2 to = read_point(p);
        curve_to(p, lp_mix(p->at, first, 2.0 / 3), lp_mix(to, first, 2.0 / 3), to);
        p->control = first;
    } else {
        line_to(p, first);
    }
}

bool lp_flatten_path(const char *data, lp_arena *arena, lp_outlines *out)
{
    pen p = { data, arena, out, .failed = false };
    *out = (lp_outlines){ 0 };
    for (char command = 0; !p.failed && !arena->failed && *(p.next += strspn(p.next, " \t\r\n,"));) {
        if (g_ascii_isalpha(*p.next)) {
            p.relative = g_ascii_islower(*p.next);
            command = g_ascii_toupper(*p.next++);
        }
        if (command == 'Z' && out->count > 0) {
            p.at = p.control = out->items[out->count - 1].items[0];
            command = 0;
            continue;
        }
        if (!command || !strchr("MLHVCSQTA", command)) return false;
        draw(&p, command);
        if (command == 'M') command = 'L';
    }
    return !p.failed && !arena->failed && out->count > 0;
}

// Where edges i and j cross, the stretch between them is run backward from the crossing.
static bool uncross(lp_points *outline, int32_t i, int32_t j, lp_arena *arena)
{
    lp_vec2 a = outline->items[i], d = lp_sub(outline->items[i + 1], a);
    lp_vec2 b = outline->items[j], e = lp_sub(outline->items[(j + 1) % outline->count], b);
    double cross = lp_cross(d, e);
    if (fabs(cross) < 1e-9) return false;
    double t = lp_cross(lp_sub(b, a), e) / cross, u = lp_cross(lp_sub(b, a), d) / cross;
    if (lp_min(t, 1 - t) * lp_length(d) < 1e-5 || lp_min(u, 1 - u) * lp_length(e) < 1e-5 ||
        !LP_RESERVE(arena, outline, 2))
        return false;
    lp_vec2 *p = outline->items, crossing = lp_tidy_point(lp_along(a, d, t));
    memmove(p + j + 3, p + j + 1, (size_t)(outline->count - j - 1) * sizeof *p);
    outline->count += 2;
    p[j + 1] = p[j + 2] = crossing;
    for (int32_t low = i + 1, high = j + 1; low < high; low++, high--) {
        lp_vec2 kept = p[low];
        p[low] = p[high];
        p[high] = kept;
    }
    return true;
}

void lp_untangle(lp_points *outline, lp_arena *arena)
{
    int crossings = 0;
    for (int32_t i = 0; i + 2 < outline->count && outline->count < MOST_POINTS; i++)
        for (int32_t j = i + 2; j < outline->count && crossings < MOST_CROSSINGS; j++)
            if (uncross(outline, i, j, arena)) crossings++, j = i + 1;
}

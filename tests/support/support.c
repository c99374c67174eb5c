#include "support/support.h"

#include "base/hash.h"

#include <ftw.h>
#include <unistd.h>

lp_error last_error;
char told[8192];
static char scratch[] = "/tmp/lumenplan-test-XXXXXX";

static void tell(void *user, lp_notice_kind kind, const char *text)
{
    (void)user;
    static const char *const labels[] = { "assumed", "skipped", "warning" };
    (void)snprintf(told + strlen(told), sizeof told - strlen(told), "%s: %s\n", labels[kind], text);
}

const lp_notices telling = { tell, NULL };

int enter_scratch(void **state)
{
    (void)state;
    return !mkdtemp(scratch) || chdir(scratch);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

int leave_scratch(void **state)
{
    (void)state;
    return nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void check_ok(lp_status status, const lp_error *error, const char *file, int line)
{
    if (status == LP_OK) return;
    print_error("%s:%d: status %d: %s\n", file, line, status, error->text);
    _fail(file, line);
    abort();
}

void check_near(double actual, double expected, double tolerance, const char *file, int line)
{
    if (fabs(actual - expected) <= tolerance) return;
    print_error("%s:%d: %.12g is not within %g of %.12g\n", file, line, actual, tolerance, expected);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (strstr(text, part)) return;
    print_error("%s:%d: \"%s\" is not in:\n%.2000s\n", file, line, part, text);
    _fail(file, line);
}

static void write_text(const char *path, const char *format, va_list arguments)
{
    static char text[65536];
    assert_in_range(vsnprintf(text, sizeof text, format, arguments), 0, sizeof text - 1);
    for (char *c = text; (c = strchr(c, '\''));) *c = '"';
    OK(lp_file_write(path, &(lp_bytes){ .data = text, .size = strlen(text) }, &last_error));
}

void write_file(const char *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_text(path, format, arguments);
    va_end(arguments);
}

lp_status try_load(const char *path, lp_scene **out)
{
    told[0] = 0;
    return lp_scene_load(path, &(lp_load_options){ .notices = telling }, out, &last_error);
}

home open_file(const char *path)
{
    home h;
    OK(try_load(path, &h.scene));
    OK(lp_plan_create(h.scene, &h.plan, &last_error));
    return h;
}

home open_json(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_text("building.json", format, arguments);
    va_end(arguments);
    return open_file("building.json");
}

home open_level(const char *level, const char *lights)
{
    return open_json(
        "{'lumenplan': 1, 'levels': [{'id': 'L', 'elevation': 0, 'height': 2.5, %s}], 'lights': [%s]}", level,
        lights);
}

void close_home(home h)
{
    lp_plan_destroy(h.plan);
    lp_scene_destroy(h.scene);
}

const lp_region *region_of(home h, const char *lamp)
{
    OK(lp_plan_update(h.plan, NULL, &last_error));
    const lp_region *region = lp_plan_region(h.plan, lp_light_find(h.scene, lamp));
    assert_non_null(region);
    return region;
}

lp_region view_from(home h, double x, double z, double radius)
{
    lp_level_id level = { 0 };
    lp_region region;
    assert_true(lp_level_next(h.scene, &level));
    OK(lp_plan_see(h.plan, level, (lp_vec2){ x, z }, radius, &region, &last_error));
    return region;
}

// Inside the circle an arc is as good as a path that goes far out, round, and back; so this winds about such a
// polygon.
bool region_holds(const lp_region *region, double x, double z)
{
    lp_vec2 p = { x, z };
    double turned = 0;
    for (int32_t loop = 0, first = 0; loop < region->loop_count; first = region->loop_ends[loop++]) {
        for (int32_t i = first; i < region->loop_ends[loop]; i++) {
            lp_corner corner = region->corners[i];
            lp_vec2 from = corner.at, ray = lp_sub(from, region->centre);
            for (int k = corner.sweep == 0 ? 9 : 0; k <= 9; k++) {
                double angle = atan2(ray.z, ray.x) + corner.sweep * k / 8;
                lp_vec2 to =
                    k == 9 ? region->corners[i + 1 < region->loop_ends[loop] ? i + 1 : first].at
                           : lp_along(region->centre, (lp_vec2){ cos(angle), sin(angle) }, 2 * region->radius);
                turned += atan2(lp_cross(lp_sub(from, p), lp_sub(to, p)), lp_dot(lp_sub(from, p), lp_sub(to, p)));
                from = to;
            }
        }
    }
    return lp_distance(p, region->centre) < region->radius && turned > LP_PI;
}

double area_from(const char *level, double x, double z, double radius)
{
    home h = open_level(level, "");
    double area = view_from(h, x, z, radius).area;
    close_home(h);
    return area;
}

int count_of(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

double draw(uint64_t *stream, double low, double high)
{
    return low + (high - low) * (double)(lp_random_bits(stream) >> 11) * 0x1p-53;
}

#include "support/home_file.h"

#include <zip.h>

void write_zip(const char *path, const char *const *entries)
{
    zip_t *zip = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    assert_non_null(zip);
    for (; *entries; entries += 2)
        assert_true(zip_file_add(zip, entries[0], zip_source_buffer(zip, entries[1], strlen(entries[1]), 0), 0) >=
                    0);
    assert_int_equal(zip_close(zip), 0);
}

typedef struct model {
    char text[2048];
} model;

static void add_box(model *m, const char *group, lp_vec3 low, lp_vec3 high)
{
    size_t used = strlen(m->text);
    used += snprintf(m->text + used, sizeof m->text - used, "g %s\nusemtl white\n", group);
    for (int i = 0; i < 8; i++)
        used += snprintf(m->text + used, sizeof m->text - used, "v %g %g %g\n", i & 1 ? high.x : low.x,
                         i & 2 ? high.y : low.y, i & 4 ? high.z : low.z);
    (void)snprintf(m->text + used, sizeof m->text - used,
                   "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n");
}

void write_home(const char *format, ...)
{
    static char inner[32768], xml[33000];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(inner, sizeof inner, format, arguments);
    va_end(arguments);
    (void)snprintf(xml, sizeof xml, "<?xml version='1.0'?>\n<home version='7000' wallHeight='250'>\n%s\n</home>\n",
                   inner);

    const lp_vec3 low = { 0, 0, 0 }, high = { 1, 1, 1 };
    model cube = { "" }, window = { "" }, door = { "" }, frame = { "" }, ball = { "" };
    add_box(&cube, "body", low, high);
    add_box(&window, "sweethome3d_window_pane", low, high);
    add_box(&door, "sweethome3d_opening_on_hinge_1", (lp_vec3){ 0.02, 0.02, 0.6 }, (lp_vec3){ 0.98, 0.98, 0.8 });
    add_box(&door, "corner", low, (lp_vec3){ 0.001, 0.001, 0.001 });
    add_box(&door, "other_corner", (lp_vec3){ 0.999, 0.999, 0.999 }, high);
    add_box(&frame, "left", low, (lp_vec3){ 0.02, 1, 1 });
    add_box(&frame, "right", (lp_vec3){ 0.98, 0, 0 }, high);
    add_box(&ball, "sweethome3d_light", low, high);
    write_zip("home.sh3d", (const char *[]){ "Home.xml", xml, "cube", cube.text, "window", window.text, "door",
                                             door.text, "frame", frame.text, "ball", ball.text, NULL });
}

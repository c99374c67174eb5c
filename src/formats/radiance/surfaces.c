// The shell as polygons.
#include "formats/radiance/writer.h"
#include "lumenplan/files.h"

void lp_put_radiance_point(lp_text *text, const lp_shell *shell, lp_vec3 p)
{
    p = lp_to_radiance(lp_add3(shell->origin, p));
    lp_text_put(text, " %6 %6 %6", p.x, p.y, p.z);
}

void lp_put_radiance_color(lp_text *text, lp_rgb color, double scale)
{
    double theirs = 0.265 * color.r + 0.670 * color.g + 0.065 * color.b;
    scale *= theirs > 0 ? lp_luminance(color) / theirs : 0;
    lp_text_put(text, " %6 %6 %6", scale * color.r, scale * color.g, scale * color.b);
}

static void put_materials(lp_text *text, const lp_shell *shell)
{
    lp_text_put(text, "void plastic black 0 0 5 0 0 0 0 0\n");
    for (int32_t i = 0; i < shell->surfaces.count; i++) {
        const lp_surface *s = &shell->surfaces.items[i];
        if (s->pane) {
            // Where a blind hides the glass, it still mirrors.
            double t = s->transmissivity;
            lp_text_put(text, "void glass %s%d 0 0 3 %6 %6 %6\n", s->shade < 1 ? "g" : "m", i, t, t, t);
            if (s->shade < 1)
                lp_text_put(text, "void glass b%d 0 0 3 0 0 0\nvoid mixfunc m%d 4 g%d b%d %6 . 0 0\n", i, i, i, i,
                            (double)s->shade);
        } else {
            lp_text_put(text, "void plastic m%d 0 0 5", i);
            lp_put_radiance_color(text, s->albedo, 1);
            lp_text_put(text, " 0 0\n");
        }
    }
}

static bool same_point(lp_vec3 a, lp_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// Radiance is quicker with fewer polygons. If the next face shares an edge and the plane, this adds its third
// corner.
static bool join_next(const lp_shell *shell, int32_t face, lp_vec3 corners[4])
{
    const lp_face *f = &shell->faces.items[face];
    if (face + 1 == shell->faces.count || f[0].surfaces[0] != f[1].surfaces[0] ||
        f[0].surfaces[1] != f[1].surfaces[1])
        return false;
    lp_vec3 normal = lp_cross3(lp_sub3(corners[1], corners[0]), lp_sub3(corners[2], corners[0]));
    for (int i = 0; i < 9; i++) {
        int own = i / 3, other = i % 3;
        lp_vec3 a = corners[own], b = corners[(own + 1) % 3], c = corners[(own + 2) % 3];
        lp_vec3 apex = lp_face_corner(shell, face + 1, (other + 2) % 3);
        if (!same_point(a, lp_face_corner(shell, face + 1, (other + 1) % 3)) ||
            !same_point(b, lp_face_corner(shell, face + 1, other)) ||
            fabs(lp_dot3(normal, lp_sub3(apex, a))) > 1e-6 * lp_length3(normal) ||
            lp_dot3(normal, lp_cross3(lp_sub3(apex, a), lp_sub3(b, a))) <= 0)
            continue;
        corners[0] = a;
        corners[1] = apex;
        corners[2] = b;
        corners[3] = c;
        return true;
    }
    return false;
}

static void put_faces(lp_text *text, const lp_shell *shell)
{
    for (int32_t i = 0; i < shell->faces.count; i++) {
        const int32_t *sides = shell->faces.items[i].surfaces;
        lp_vec3 corners[4] = { lp_face_corner(shell, i, 0), lp_face_corner(shell, i, 1),
                               lp_face_corner(shell, i, 2) };
        // Radiance complains of a polygon with no area.
        if (lp_length3(lp_cross3(lp_sub3(corners[1], corners[0]), lp_sub3(corners[2], corners[0]))) < 1e-10)
            continue;
        if (sides[0] >= 0 && sides[1] >= 0 && sides[0] != sides[1])
            lp_text_put(text, "void mixfunc sides 4 m%d m%d if(Rdot,1,0) . 0 0\nsides", sides[0], sides[1]);
        else
            lp_text_put(text, "m%d", lp_max_int(sides[0], sides[1]));
        int count = 3 + join_next(shell, i, corners);
        lp_text_put(text, " polygon f%d 0 0 %d", i, 3 * count);
        for (int k = 0; k < count; k++) lp_put_radiance_point(text, shell, corners[k]);
        lp_text_put(text, "\n");
        i += count - 3;
    }
}

lp_status lp_radiance_scene(lp_plan *plan, const lp_notices *notices, lp_bytes *out, lp_error *error)
{
    lp_lux_options options = lp_lux_defaults();
    lp_job job;
    *out = (lp_bytes){ 0 };
    if (notices) options.notices = *notices;
    lp_status status = lp_job_open(&job, plan, &options, true, error);
    if (status == LP_OK) {
        lp_text text = lp_text_on(&plan->allocator);
        lp_text_put(&text, "# Written by lumenplan " LP_VERSION
                           ". Metres, with Z up: lumenplan's (x, y, z) is (x, -z, y) here.\n"
                           "# lux = 179 (0.265 r + 0.670 g + 0.065 b), of what rtrace -I gives.\n"
                           "# The lamps that are on, with their dimming and the maintenance factor.\n\n");
        put_materials(&text, &job.shell);
        put_faces(&text, &job.shell);
        lp_put_radiance_lamps(&text, &job);
        lp_outdoors outdoors;
        if (lp_scene_daylight(plan->scene, &outdoors, NULL) == LP_OK)
            lp_daylight_open(&job.day, plan->scene, &job.tracer, &outdoors.sky, notices);
        if (job.day.present) lp_put_radiance_sky(&text, &job);
        status = lp_text_finish(&text, out, error);
    }
    lp_job_close(&job);
    return status;
}

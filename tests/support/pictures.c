#include "support/pictures.h"

#include "base/color.h"

lp_picture_options small_picture(int width, int height)
{
    lp_picture_options options = lp_picture_defaults();
    options.width = width;
    options.height = height;
    options.solver.tasks = lp_threads(2);
    return options;
}

lp_picture_options looking(int width, int height, lp_vec3 from, lp_vec3 at)
{
    lp_picture_options options = small_picture(width, height);
    options.view = LP_VIEW_GIVEN;
    options.viewpoint.position = from;
    options.viewpoint.target = at;
    return options;
}

lp_picture *take_picture(home h, lp_picture_options options)
{
    lp_picture *picture;
    OK(lp_render(h.plan, &options, &picture, &last_error));
    return picture;
}

double luminance_at(const lp_picture *picture, int x, int y)
{
    const float *c = picture->light + 3 * ((size_t)y * picture->width + x);
    return lp_luminance((lp_rgb){ c[0], c[1], c[2] });
}

double mean_luminance(const lp_picture *picture)
{
    double sum = 0;
    for (int i = 0; i < picture->width * picture->height; i++) sum += luminance_at(picture, i, 0);
    return sum / (picture->width * picture->height);
}

double picture_rms(const lp_picture *picture, const double *expected)
{
    int count = picture->width * picture->height;
    double least = 0, squares = 0;
    for (int i = 0; i < count; i++) least += 0.01 * expected[i] / count;
    for (int i = 0; i < count; i++)
        squares += pow((luminance_at(picture, i, 0) - expected[i]) / lp_max(expected[i], least), 2);
    return sqrt(squares / count);
}

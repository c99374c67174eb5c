// A Radiance scene, in one file that needs no other.
#ifndef LP_FORMATS_RADIANCE_WRITER_H
#define LP_FORMATS_RADIANCE_WRITER_H

#include "base/text.h"
#include "solve/job.h"

// Lumens to one of its watts.
#define LP_RADIANCE_EFFICACY 179.0

// Radiance has Z up.
static inline lp_vec3 lp_to_radiance(lp_vec3 p)
{
    return (lp_vec3){ p.x, -p.z, p.y };
}

// `p` is in the shell.
void lp_put_radiance_point(lp_text *text, const lp_shell *shell, lp_vec3 p);

// Scaled so that Radiance's own weights of red, green and blue give the luminance that ours do.
void lp_put_radiance_color(lp_text *text, lp_rgb color, double scale);

void lp_put_radiance_lamps(lp_text *text, const lp_job *job);
void lp_put_radiance_sky(lp_text *text, const lp_job *job);

#endif

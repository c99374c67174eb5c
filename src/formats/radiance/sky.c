// The sun, the sky and the ground.
#include "formats/radiance/writer.h"

// The sun's width, in degrees.
#define DISC 0.533

// Times the building's size.
#define GROUND_RADIUS 30.0

void lp_put_radiance_sky(lp_text *text, const lp_job *job)
{
    const lp_daylight *day = &job->day;
    const lp_sky *s = &day->sky;
    lp_vec3 sun = lp_to_radiance(s->sun);
    if (s->direct_normal_lux > 0) {
        double radiance =
            s->direct_normal_lux / (LP_RADIANCE_EFFICACY * 2 * LP_PI * (1 - cos(DISC / 2 * LP_DEGREE)));
        lp_text_put(text, "\nvoid light solar 0 0 3 %2 %2 %2\nsolar source sun 0 0 4 %9 %9 %9 %3\n", radiance,
                    radiance, radiance, sun.x, sun.y, sun.z, DISC);
    }
    lp_text_put(
        text,
        "\nvoid brightfunc sky 2 "
        "if(Dz,A1*max(0,1+A2*exp(A3/max(Dz,0.01))+A4*Dz)*max(0,A5+A6*exp(A7*Acos(Dx*A9+Dy*arg(10)+"
        "Dz*arg(11)))+A8*sq(Dx*A9+Dy*arg(10)+Dz*arg(11))),arg(12)) . 0\n12 %9 %9 %9 %9 %9 %9 %9 %9 %9 %9 %9 %9\n"
        "sky glow daylight 0 0 4 1 1 1 0\ndaylight source above 0 0 4 0 0 1 180\ndaylight source below 0 0 4 0 0 "
        "-1 180\n",
        s->scale / LP_RADIANCE_EFFICACY, s->a, s->b, s->slope, s->base, s->c, s->d, s->e, sun.x, sun.y, sun.z,
        day->ground_luminance / LP_RADIANCE_EFFICACY);
    if (!day->shadowed) return;
    double grey = day->ground_reflectance;
    lp_text_put(text, "void plastic earth 0 0 5 %6 %6 %6 0 0\nearth ring ground 0 0 8", grey, grey, grey);
    lp_put_radiance_point(text, &job->shell, (lp_vec3){ 0, day->ground_height, 0 });
    lp_text_put(text, " 0 0 1 0 %1\n", GROUND_RADIUS * job->shell.reach);
}

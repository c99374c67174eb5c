#include "support/baking.h"

#include "base/color.h"

lp_world *bake_home(home h, double texel, double error)
{
    lp_bake_options options = { texel, at_error(error), false };
    lp_world *world;
    options.solver.notices = telling;
    OK(lp_bake(h.plan, &options, &world, NULL, &last_error));
    return world;
}

double lux_in(lp_light_sample sample)
{
    return lp_luminance((lp_rgb){ sample.r, sample.g, sample.b });
}

double floor_lux(const lp_world *world, double x, double z)
{
    const lp_light_sample sample = lp_world_smooth(world, (lp_vec3){ x, 0, z }, LP_UNSET, (lp_styles){ 0 });
    assert_int_equal(sample.found, LP_FOUND_LIT);
    return lux_in(sample);
}

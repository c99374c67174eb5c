// What lets the formulas of src/light, which are written over lanes, compile as GLSL ES 3.00.
precision highp float;
precision highp int;

#define LP_KERNEL
#define lp_wide float
#define lp_wide3 vec3
#define lp_mask bool
#define lp_all float
#define lp_triple vec3
#define lp_less(a, b) ((a) < (b))
#define lp_select(mask, yes, no) ((mask) ? (yes) : (no))
#define lp_select3 lp_select
#define lp_differ(a, b) ((a) != (b))
#define lp_unless(a, b) ((a) && !(b))
#define lp_least min
#define lp_greatest max
#define lp_root sqrt
#define lp_exp exp
#define lp_angle atan
#define lp_inner dot
#define lp_outer cross
#define lp_sum(a, b) ((a) + (b))
#define lp_difference(a, b) ((a) - (b))
#define lp_times(a, k) ((a) * (k))

float lp_log_complement(float x)
{
    return abs(x) < 0.01 ? -x * (1.0 + 0.5 * x) : log(1.0 - x);
}

float lp_exp_complement(float x)
{
    return x > -0.01 ? -x * (1.0 + 0.5 * x) : 1.0 - exp(x);
}

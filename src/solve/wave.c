#include "solve/wave.h"

#include "base/widths.h"

LP_DEFINE_CHOICE(lp_kernels, lp_choose_kernels)

// With r the Fresnel reflectance of one face and d what survives one crossing, the bounces between the
// faces sum to
//
//     T = (1 - r)^2 d / (1 - r^2 d^2)        R = r (1 + T d)
//
// for each of the two polarisations.
#include "light/pane.h"

#include <math.h>

#define INDEX 1.52F

float lp_pane_transmissivity(double transmittance)
{
    // T is a quadratic in d. This form of its root has no trouble at 0.
    double r = pow((INDEX - 1.0) / (INDEX + 1.0), 2), through = (1 - r) * (1 - r);
    return (float)(2 * transmittance / (through + sqrt(through * through + pow(2 * r * transmittance, 2))));
}

lp_pane_shares lp_pane_at(float transmissivity, float cosine)
{
    if (cosine < 1e-4F) return (lp_pane_shares){ 0, 1 };
    float inside = sqrtf(1 - (1 - cosine * cosine) / (INDEX * INDEX));
    float d = transmissivity < 1 ? powf(transmissivity, 1 / inside) : 1;
    float amplitudes[2] = { (cosine - INDEX * inside) / (cosine + INDEX * inside),
                            (INDEX * cosine - inside) / (INDEX * cosine + inside) };
    lp_pane_shares shares = { 0, 0 };
    for (int i = 0; i < 2; i++) {
        float r = amplitudes[i] * amplitudes[i], t = (1 - r) * (1 - r) * d / (1 - r * r * d * d);
        shares.transmitted += t / 2;
        shares.reflected += r * (1 + t * d) / 2;
    }
    if (transmissivity <= 1) return shares;
    // A coating moves light from the reflection to the beam.
    float most = lp_pane_transmissivity(1), moved = shares.reflected * (transmissivity - 1) / (most - 1);
    return (lp_pane_shares){ shares.transmitted + moved, shares.reflected - moved };
}

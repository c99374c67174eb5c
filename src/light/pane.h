// A thin pane of glass, with all the reflections between its two faces. It bends nothing.
#ifndef LP_LIGHT_PANE_H
#define LP_LIGHT_PANE_H

typedef struct lp_pane_shares {
    float transmitted, reflected;
} lp_pane_shares;

// The share of light that survives one crossing of the glass, head-on, in a pane that lets `transmittance`
// through. Bare glass cannot pass more than 92%, so for a coated pane that does, this is a little above 1.
float lp_pane_transmissivity(double transmittance);

// `cosine` is that of the angle of incidence, from 0 to 1.
lp_pane_shares lp_pane_at(float transmissivity, float cosine);

#endif

// CGAL's triangular expansion, with inexact constructions (Epick): its fastest visibility.
#ifndef BENCH_CGAL_PEER_H
#define BENCH_CGAL_PEER_H

#ifdef __cplusplus
extern "C" {
#endif

#include "support/map_file.h"

typedef struct cgal_peer cgal_peer;

cgal_peer *cgal_open(const map_file *map);
void cgal_close(cgal_peer *peer);

// Builds the region seen from a point inside the map. Gives its area only if asked, as that is not part of the
// query.
double cgal_see(cgal_peer *peer, lp_vec2 at, bool wants_area);

#ifdef __cplusplus
}
#endif

#endif

#include "cgal_peer.h"

#include <CGAL/Arr_naive_point_location.h>
#include <CGAL/Arr_segment_traits_2.h>
#include <CGAL/Arrangement_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Triangular_expansion_visibility_2.h>

#include <vector>

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using Traits = CGAL::Arr_segment_traits_2<Kernel>;
using Arrangement = CGAL::Arrangement_2<Traits>;

struct cgal_peer {
    Arrangement map;
    Arrangement::Face_const_handle floor;
    CGAL::Triangular_expansion_visibility_2<Arrangement, CGAL::Tag_false> visibility;
};

cgal_peer *cgal_open(const map_file *map)
{
    std::vector<Traits::X_monotone_curve_2> edges;
    for (const lp_ring *ring = map->rings; ring < map->rings + map->ring_count; ring++) {
        for (int i = 0; i < ring->count; i++) {
            lp_vec2 a = ring->points[i], b = ring->points[(i + 1) % ring->count];
            edges.emplace_back(Kernel::Point_2(a.x, a.z), Kernel::Point_2(b.x, b.z));
        }
    }
    auto *peer = new cgal_peer;
    CGAL::insert_non_intersecting_curves(peer->map, edges.begin(), edges.end());
    Kernel::Point_2 inside(map->queries[0].at.x, map->queries[0].at.z);
    CGAL::assign(peer->floor,
                 CGAL::make_object(CGAL::Arr_naive_point_location<Arrangement>(peer->map).locate(inside)));
    peer->visibility.attach(peer->map);
    return peer;
}

void cgal_close(cgal_peer *peer)
{
    delete peer;
}

double cgal_see(cgal_peer *peer, lp_vec2 at, bool wants_area)
{
    Arrangement region;
    auto face = peer->visibility.compute_visibility(Kernel::Point_2(at.x, at.z), peer->floor, region);
    if (!wants_area) return 0;
    double twice = 0;
    auto edge = face->outer_ccb();
    do {
        const Kernel::Point_2 &a = edge->source()->point(), &b = edge->target()->point();
        twice += (a.x() - at.x) * (b.y() - at.z) - (a.y() - at.z) * (b.x() - at.x);
    } while (++edge != face->outer_ccb());
    return twice / 2;
}

// The few calls in which Embree 3 and 4 differ.
#ifndef LP_SOLVE_EMBREE_H
#define LP_SOLVE_EMBREE_H

#if LP_EMBREE == 4
#include <embree4/rtcore.h>

typedef struct RTCIntersectArguments lp_query;

static inline void lp_query_start(lp_query *query, bool coherent)
{
    rtcInitIntersectArguments(query);
    query->flags = coherent ? RTC_RAY_QUERY_FLAG_COHERENT : RTC_RAY_QUERY_FLAG_INCOHERENT;
}

#define LP_INTERSECT_ONE(scene, query, ray) rtcIntersect1(scene, ray, query)
#define LP_INTERSECT_PACKET(call, valid, scene, query, rays) call(valid, scene, rays, query)
#else
#include <embree3/rtcore.h>

typedef struct RTCIntersectContext lp_query;

static inline void lp_query_start(lp_query *query, bool coherent)
{
    rtcInitIntersectContext(query);
    query->flags = coherent ? RTC_INTERSECT_CONTEXT_FLAG_COHERENT : RTC_INTERSECT_CONTEXT_FLAG_INCOHERENT;
}

#define LP_INTERSECT_ONE(scene, query, ray) rtcIntersect1(scene, query, ray)
#define LP_INTERSECT_PACKET(call, valid, scene, query, rays) call(valid, scene, query, rays)
#endif

#endif

/* The facet that a convex core turns toward a direction: a polygon, a segment or a point. All is in
 * the shape's own axes. */
#ifndef PILA_COLLIDE_FACETS_H
#define PILA_COLLIDE_FACETS_H

#include "collide/faces.h"
#include "collide/hull_lanes.h"
#include "corners.h"

/* A polygon runs counter-clockwise about its normal. Corners past a lane's count repeat its first.
 */
typedef struct facet {
    vec normal;
    real count;
    uint32_t most; /* of the counts */
    vec corners[MAX_OUTLINE + 1];
} facet;

/* A capsule's is its whole segment, and neither that nor a ball's has a normal. */
INLINE void box_facet(facet *found, vec half, vec direction) {
    mask solid = is_set(half.x);
    vec up = face_toward(direction), centre = vec_select(solid, vec_mul(up, half), vec_zero());
    vec u = vec_select(solid, vec_mul(vec_abs(next_axis(up)), half), half);
    vec v = vec_select(solid, vec_mul(next_axis(next_axis(up)), half), vec_zero());
    found->normal = vec_select(solid, up, vec_zero());
    found->count = real_select(solid, splat(4.0f), real_select(is_set(half.y), splat(2.0f), one()));
    found->most = 4;
    found->corners[0] = vec_add(vec_add(centre, u), v);
    found->corners[1] = vec_add(vec_sub(centre, u), v);
    found->corners[2] = vec_select(solid, vec_sub(vec_sub(centre, u), v), found->corners[0]);
    found->corners[3] = vec_sub(vec_add(centre, u), v);
}

enum { CAP_CORNERS = 12 };

/* A line of its side, or a cap as a polygon with one corner where the rim reaches furthest. Returns
 * the lanes that have the line. */
INLINE mask cylinder_facet(facet *found, vec half, vec direction) {
    static const float cosines[CAP_CORNERS] = {1,  0.8660254f,  0.5f,  0, -0.5f, -0.8660254f,
                                               -1, -0.8660254f, -0.5f, 0, 0.5f,  0.8660254f};
    mask on_cap = above(real_abs(direction.y), splat(0.7071f));
    vec outward = radial_direction(direction, splat(1e-3f)),
        up = {zero(), sign_of(direction.y), zero()};
    vec u = vec_scale(outward, half.x), v = cross(up, u), centre = vec_scale(up, half.y);
    found->normal = vec_select(on_cap, up, outward);
    found->count = real_select(on_cap, splat(CAP_CORNERS), splat(2.0f));
    found->most = any(on_cap) ? CAP_CORNERS : 4;
    found->corners[0] = vec_add(centre, u);
    for (uint32_t i = 1; i < found->most; i++) {
        vec rim = vec_add_scaled(vec_scale(u, splat(cosines[i])), v,
                                 splat(cosines[(i + 3 * CAP_CORNERS / 4) % CAP_CORNERS]));
        found->corners[i] = vec_select(on_cap, vec_add(centre, rim),
                                       i == 1 ? vec_sub(u, centre) : found->corners[0]);
    }
    return unless(everywhere(), on_cap);
}

/* Of the faces that pass within `slack` of a point on the surface, the one that looks most along
 * the direction. The one that does so of all faces need not even touch that point. */
INLINE real face_at(const hull_list *planes, vec direction, vec point, real slack) {
    best_item best = no_item();
    real penalty = reciprocal(slack), index = zero();
    point = vec_scale(point, penalty);
    for (uint32_t first = 0; first < planes->most; first += HULL_CHUNK) {
        hull_chunk chunk = hull_chunk_at(planes, first);
        UNROLL
        for (uint32_t i = 0; i < HULL_CHUNK; i++) {
            hull_record plane = hull_chunk_item(&chunk, i);
            real within = sub_product(vec_dot(plane.as_vec, point), plane.floats[3], penalty);
            best = better_item(
                best, add(vec_dot(plane.as_vec, direction), real_min(within, splat(-1.0f))), index);
            index = add(index, one());
        }
    }
    return best.index;
}

INLINE void hull_facet(facet *found, const convex_side *side, vec direction, vec point,
                       real slack) {
    hull_list planes;
    hull_list_open(&planes, side, true);
    real unscale = reciprocal(side->scale),
         face = face_at(&planes, direction, vec_scale(point, unscale), mul(slack, unscale));
    found->normal = hull_list_item(&planes, face).as_vec;

    float faces[LANES], counts[LANES];
    const uint8_t *outlines[LANES];
    uint32_t lengths[LANES];
    store(faces, face);
    found->most = 0;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const uint16_t *start = side->hulls[lane]->outline_starts + (int32_t)faces[lane];
        outlines[lane] = side->hulls[lane]->outlines + start[0];
        lengths[lane] = (uint32_t)(start[1] - start[0]);
        counts[lane] = (float)(start[1] - start[0]);
        found->most = max_u32(lengths[lane], found->most);
    }
    found->count = load(counts);
    for (uint32_t i = 0; i < found->most; i++) {
        hull_chunk each;
        UNROLL
        for (uint32_t lane = 0; lane < LANES; lane++)
            each.at[lane] = side->hulls[lane]->vertices +
                            HULL_RECORD * outlines[lane][i < lengths[lane] ? i : 0];
        found->corners[i] = vec_scale(hull_chunk_item(&each, 0).as_vec, side->scale);
    }
}

/* The two vertices that reach furthest along a direction, of those that lie over `slack` behind the
 * plane of a facet. A hull has at least one. */
enum { NEIGHBOURS = 2 };

static inline void facet_neighbours(vec found[NEIGHBOURS], const facet *own,
                                    const convex_side *side, vec direction, real slack) {
    hull_list list;
    hull_list_open(&list, side, false);
    real plane = divide(sub(vec_dot(own->normal, own->corners[0]), slack), side->scale),
         index = zero();
    best_item best = no_item(), next = no_item();
    for (uint32_t first = 0; first < list.most; first += HULL_CHUNK) {
        hull_chunk chunk = hull_chunk_at(&list, first);
        UNROLL
        for (uint32_t i = 0; i < HULL_CHUNK; i++) {
            vec vertex = hull_chunk_item(&chunk, i).as_vec;
            real score = real_select(below(vec_dot(vertex, own->normal), plane),
                                     vec_dot(vertex, direction), splat(-INFINITY));
            mask leads = above(score, best.score);
            next = better_item(
                next,
                real_select(leads, best.score,
                            real_select(below(score, best.score), score, splat(-INFINITY))),
                real_select(leads, best.index, index));
            best = better_item(best, score, index);
            index = add(index, one());
        }
    }
    found[0] = vec_scale(hull_list_item(&list, best.index).as_vec, side->scale);
    found[1] = vec_scale(hull_list_item(&list, next.index).as_vec, side->scale);
}

/* `point` is where the core touches the other. Returns the lanes that have a cylinder's side. */
static inline mask facet_toward(facet *found, const convex_side *side, vec half, vec direction,
                                vec point, real tolerance) {
    if (side->kind == PILA_SHAPE_CYLINDER) return cylinder_facet(found, half, direction);
    if (side->kind == PILA_SHAPE_BOX)
        box_facet(found, half, direction);
    else
        hull_facet(found, side, direction, point,
                   add(tolerance, times(vec_min_component(half), 1e-3f)));
    return nowhere();
}

#endif

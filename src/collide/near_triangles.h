/* Which parts of a solid are near which triangles of a surface. Compiled at one lane. */
#ifndef PILA_COLLIDE_NEAR_TRIANGLES_H
#define PILA_COLLIDE_NEAR_TRIANGLES_H

#include "collide/single_pair.h"
#include "surfaces/kernels.h"

/* A surface from the centre of a frame. */
surface_view PILA_N(view_of_surface)(const solid *ground, const body_transform *from);

/* Aims a search at all that a box comes within `reach` of as it moves by `travel`, in the view's
 * axes. A short way is searched as one box. */
INLINE void aim_search(triangle_search *search, vec centre, vec half, vec travel, float reach) {
    half = vec_add(half, vec_all(reach));
    bool sweeps = vec_max_component(vec_abs(travel)) > 2 * vec_max_component(half);
    if (!sweeps) {
        centre = vec_add_scaled(centre, travel, 0.5f);
        half = vec_add_scaled(half, vec_abs(travel), 0.5f);
        travel = vec_zero();
    }
    search->kind = sweeps ? SEARCH_SWEEP : SEARCH_BOX;
    search->limit = 1;
    search->radius = INFINITY;
    search->slab_count = 0;
    memcpy(search->centre, &centre, sizeof centre);
    memcpy(search->half, &half, sizeof half);
    memcpy(search->travel, &travel, sizeof travel);
}

/* For a search that was aimed at a shape that a ball of this radius holds too. */
INLINE void narrow_to_ball(triangle_search *search, float radius, vec travel) {
    search->radius = radius + 0.5f * vec_length(travel);
    if (search->kind != SEARCH_BOX) return;
    UNROLL
    for (int axis = 0; axis < AXES; axis++)
        search->half[axis] =
            real_min(search->half[axis], radius + 0.5f * real_abs(vec_at(travel, axis)));
}

/* And for one that this box holds, when grown by `reach`. A slender box that lies aslant fills
 * little of its bounds. */
INLINE void narrow_to_box(triangle_search *search, rounded_box box, basis axes, vec travel,
                          float reach) {
    for (int axis = 0; axis < AXES && search->kind == SEARCH_BOX; axis++) {
        vec normal = basis_axis(axes, axis);
        float half =
            vec_at(box.half, axis) + box.radius + reach + 0.5f * real_abs(vec_dot(travel, normal));
        if (2 * half > vec_dot(vec_abs(normal), vec_splat(search->half))) continue;
        memcpy(search->slabs[search->slab_count].normal, &normal, sizeof normal);
        search->slabs[search->slab_count++].half = half;
    }
}

/* A solid that moves past a surface by `travel`, in world axes. */
typedef struct surface_passage {
    const pila_surface_kernels *kernels;
    const solid *ground, *other;
    vec travel;
    float reach;
} surface_passage;

/* Whether any triangle's bounds come within reach of the solid's whole box. */
bool PILA_N(surface_is_near)(const surface_passage *passage);

/* Walks at least the solid's parts that come within reach and whose filters pass, in order:
 *     for (near_parts walk = near_parts_of(&passage); PILA_N(next_near_part)(&walk);) */
typedef struct near_parts {
    const surface_passage *passage;
    uint32_t next, part;
} near_parts;

INLINE near_parts near_parts_of(const surface_passage *passage) {
    return (near_parts){passage, 0, NONE};
}

bool PILA_N(next_near_part)(near_parts *walk);

/* Returns false to end the search. */
typedef bool triangle_visitor(void *context, uint32_t place, uint32_t part);

/* Visits at least every triangle and part that come within reach in the first `*limit` of the
 * travel, which a visit may lower. Returns false if it was cut short. */
bool PILA_N(visit_near_triangles)(const surface_passage *passage, const float *limit,
                                  triangle_visitor *visit, void *context);

#endif

/* The kernels that search a surface, and what they work on. */
#ifndef PILA_SURFACES_KERNELS_H
#define PILA_SURFACES_KERNELS_H

#include "surfaces/surface.h"

/* A surface seen from a point, in its own axes and at its scale. The point is held in two parts, so
 * that what is near it keeps its precision however large the surface is. */
typedef struct surface_view {
    const pila_surface *surface;
    float origin[AXES]; /* unscaled */
    float rest[AXES], scale;
} surface_view;

INLINE triangle triangle_in_view(triangle face, const surface_view *view) {
    UNROLL
    for (int i = 0; i < AXES; i++)
        face.corners[i] = vec_sub(
            vec_scale(vec_sub(face.corners[i], vec_splat(view->origin)), splat(view->scale)),
            vec_splat(view->rest));
    return face;
}

/* Triangles that a search found, unscaled. Spare lanes are finite. */
typedef struct triangle_batch {
    triangle_block block;
    uint32_t places[BLOCK];
    uint32_t count;
} triangle_batch;

typedef enum search_kind {
    SEARCH_BOX,   /* for the triangles whose bounds overlap a box */
    SEARCH_SWEEP, /* that it meets as it moves by up to `limit` times `travel`, nearer ones first */
    SEARCH_NEAREST, /* that are within `limit` of its centre, likewise */
} search_kind;

typedef struct slab {
    float normal[AXES], half;
} slab;

/* All is in the view's coordinates. */
typedef struct triangle_search {
    surface_view view;
    search_kind kind;
    float centre[AXES], half[AXES], travel[AXES];
    float limit;  /* a visit may lower it */
    float radius; /* a box may leave out those whose bounds are further than this from its centre */
    /* It may also leave out those that lie beyond one of these slabs about its centre. */
    uint32_t slab_count;
    slab slabs[AXES];
    /* Returns false to end the search. Every back end makes the same visits. With none, the first
     * triangle ends it. */
    bool (*visit)(struct triangle_search *search, const triangle_batch *batch);
} triangle_search;

/* A ray from the point of view. */
typedef struct surface_ray {
    surface_view view;
    float direction[AXES];
    float from, to;  /* the range of distances; a hit lowers `to` to its own */
    float tolerance; /* a triangle that it passes so closely is hit */
    uint32_t place;  /* of the triangle that was hit; at first, NONE */
} surface_ray;

typedef struct pila_surface_kernels {
    bool (*search)(triangle_search *search); /* false if it was cut short */
    void (*cast_ray)(surface_ray *ray);
} pila_surface_kernels;

#endif

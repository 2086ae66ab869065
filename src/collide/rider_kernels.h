/* The kernels that collide a *rider*, one convex part, with a surface, and what they work on.
 *
 * Two polyhedra touch where a vertex of one is on a face of the other, or where their edges cross.
 * So the rider's vertices are tried on the faces, a triangle to a lane, and its whole shape only on
 * the edges that stand out, an edge to a lane. Flat and concave edges give nothing to catch on.
 *
 * All is in the surface's axes, about the rider's centre. */
#ifndef PILA_COLLIDE_RIDER_KERNELS_H
#define PILA_COLLIDE_RIDER_KERNELS_H

#include "contacts/manifold.h"
#include "shapes/hull.h"
#include "surfaces/kernels.h"

/* Surfaces that are level to within this share of the margin are flush. */
#define FLUSH_SHARE 0.1f

/* A normal that is within so many radians of a true one is taken for that. */
#define SMALL_LEAN 0.05f

typedef struct rider_record {
    basis axes;
    rounded_box box;
    real scale; /* of its hull */
    vec travel; /* in the coming step */
    vec eye;    /* a triangle meets it only if this is in front: its centre, unless that has sunk */
    real margin, tolerance;
    real useful; /* as `useful_separation` has it, at rest */
    real extent; /* the greatest, of its core */
} rider_record;

/* A vertex of the rider's core that is over a triangle. */
typedef struct face_point {
    float vertex[AXES], normal[AXES];
    float foot[AXES]; /* under it on the plane, when they meet */
    float separation;
    uint32_t lane;
    bool touches;   /* else it only keeps the rider from rocking */
    bool at_edge;   /* it is within the margin of one, or has yet to get to the face */
    bool past_edge; /* it is outside an open one */
    bool deep;      /* it is well behind the plane */
    bool doubtful;  /* and the way to it from the eye does not go through this triangle */
} face_point;

typedef struct face_task {
    const float *rider; /* a rider_record */
    int kind;
    const pila_hull *hull;
    const surface_view *view;
    const triangle_batch *batch;
    void (*add_point)(struct face_task *task, const face_point *point);
    uint32_t edges[AXES]; /* out: for each edge, the lanes in which it may touch the rider */
} face_task;

/* A triangle whose first edge is to be collided. */
typedef union edge_record {
    triangle face;
    real padded[4 * AXES - 4 + 4 * (AXES - 2)];
} edge_record;

typedef union edge_contact {
    struct {
        vec normal;               /* out of the edge */
        vec witness;              /* the point of the edge that is nearest to the rider */
        vec cores[POINTS];        /* the points of the rider's core */
        real separations[POINTS]; /* FAR_APART first if there is no contact */
    };
    real padded[12 * AXES - 12];
} edge_contact;

/* Edges, each with its own rider. The lists are padded to whole blocks. */
typedef struct edge_task {
    int kind; /* of every rider, as a `convex_side` counts it */
    uint32_t count;
    float metre;
    const float *const *riders, *const *edges;
    const pila_hull *const *hulls;
    float *contacts;
} edge_task;

/* A point of a surface at which a contact was found, and the triangles that go on from there. */
typedef struct contact_site {
    float point[AXES], normal[AXES], eye[AXES];
    float own[AXES][AXES]; /* points of what the contact is with */
    float most_overhang;   /* a triangle counts only if none of those is further in front of it, */
    float most_height;     /* the point is no further in front of its plane than this, */
    float most_depth;      /* nor further behind, */
    float most_gap;        /* and no further outside it than this */
} contact_site;

/* What each lane's triangle is to a site. */
typedef struct adjoining {
    uint32_t lanes, facing; /* those that count, and that have the eye in front */
    float normals[AXES][BLOCK];
    float leans[BLOCK];       /* the sine by which it rises in front of the contact's plane */
    float rises[AXES][BLOCK]; /* the direction in which it does */
} adjoining;

typedef struct pila_rider_kernels {
    void (*collide_faces)(face_task *task); /* points come in the same order at every width */
    void (*collide_edges)(const edge_task *task);
    void (*find_adjoining)(const surface_view *view, const triangle_batch *batch,
                           const contact_site *site, adjoining *found);
} pila_rider_kernels;

#endif

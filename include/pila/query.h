/* Spatial queries: ray casts, shape casts, overlaps, nearest points and debug lines.
 *
 * They see every body as it is now, with no step needed, never allocate, and may run on many
 * threads at once between steps. A NULL filter accepts every body but sensors.
 *
 * Lists have the same order on every run, back end and platform. One that is too small is filled
 * with its first items. A `part` is the index of a compound's part or a surface's triangle, or 0.
 */
#ifndef PILA_QUERY_H
#define PILA_QUERY_H

#include <pila/common.h>
#include <pila/shape.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pila_query_filter {
    pila_filter filter; /* as if the query were a body */
    pila_body ignored;  /* one body to leave out, such as the one that asks; or zero */
    bool sensors;       /* whether sensors are accepted too */
} pila_query_filter;

/* Every bit of category and mask, no body ignored, no sensors. */
PILA_API pila_query_filter pila_query_filter_default(void);

/* From `origin` to `origin + translation`. */
typedef struct pila3_ray {
    pila_vec3 origin, translation;
} pila3_ray;

typedef struct pila2_ray {
    pila_vec2 origin, translation;
} pila2_ray;

typedef struct pila3_ray_hit {
    pila_body body;   /* zero for a miss */
    pila_vec3 point;  /* on the body's surface */
    pila_vec3 normal; /* out of the body */
    float fraction;   /* of the translation; 1 for a miss */
    uint32_t part;
} pila3_ray_hit;

typedef struct pila2_ray_hit {
    pila_body body;
    pila_vec2 point, normal;
    float fraction;
    uint32_t part;
} pila2_ray_hit;

/* The nearest hit. A body or part that contains the origin is not hit, but an origin on its
 * surface, to within rounding, hits at once if the ray points inward. */
PILA_API pila_status pila3_world_cast_ray(const pila3_world *world, pila3_ray ray,
                                          const pila_query_filter *filter, pila3_ray_hit *hit);
PILA_API pila_status pila2_world_cast_ray(const pila2_world *world, pila2_ray ray,
                                          const pila_query_filter *filter, pila2_ray_hit *hit);

/* The nearest hit of each of `count` rays. One bad ray fails the call before anything is written.
 */
PILA_API pila_status pila3_world_cast_rays(const pila3_world *world, const pila3_ray *rays,
                                           size_t count, const pila_query_filter *filter,
                                           pila3_ray_hit *hits);
PILA_API pila_status pila2_world_cast_rays(const pila2_world *world, const pila2_ray *rays,
                                           size_t count, const pila_query_filter *filter,
                                           pila2_ray_hit *hits);

/* Every hit of a ray, nearest first: one for each body or part that it enters, and for each time
 * that it crosses a surface. If there are more than `capacity`, fails with PILA_ERROR_CAPACITY and
 * `*count` says how many. */
PILA_API pila_status pila3_world_cast_ray_all(const pila3_world *world, pila3_ray ray,
                                              const pila_query_filter *filter, pila3_ray_hit *hits,
                                              size_t capacity, size_t *count);
PILA_API pila_status pila2_world_cast_ray_all(const pila2_world *world, pila2_ray ray,
                                              const pila_query_filter *filter, pila2_ray_hit *hits,
                                              size_t capacity, size_t *count);

/* The first body hit by a ball whose centre follows the ray. A ball that starts in touch with a
 * body, as where a cast has stopped, hits it at once if it moves inward. A body that it overlaps by
 * more than 1% of its radius or 0.5 mm, whichever is less, plus rounding, is not hit. */
PILA_API pila_status pila3_world_cast_sphere(const pila3_world *world, pila3_ray ray, float radius,
                                             const pila_query_filter *filter, pila3_ray_hit *hit);
PILA_API pila_status pila2_world_cast_circle(const pila2_world *world, pila2_ray ray, float radius,
                                             const pila_query_filter *filter, pila2_ray_hit *hit);

/* The first body met by a shape that moves from `pose` by `translation`, with no turning. It stops
 * just clear of it. A part or triangle that it overlaps from the start is skipped, and the rest of
 * that body is not. One that it only touches, as a ball does above, is hit at fraction 0 if the
 * motion enters it. The shape may be a compound, but not a surface. */
PILA_API pila_status pila3_world_cast_shape(const pila3_world *world, pila3_shape shape,
                                            pila3_pose pose, pila_vec3 translation,
                                            const pila_query_filter *filter, pila3_ray_hit *hit);
PILA_API pila_status pila2_world_cast_shape(const pila2_world *world, pila2_shape shape,
                                            pila2_pose pose, pila_vec2 translation,
                                            const pila_query_filter *filter, pila2_ray_hit *hit);

/* The bodies that overlap a shape at a pose. The shape may not be a surface. */
PILA_API pila_status pila3_world_overlap_shape(const pila3_world *world, pila3_shape shape,
                                               pila3_pose pose, const pila_query_filter *filter,
                                               pila_body_list *list);
PILA_API pila_status pila2_world_overlap_shape(const pila2_world *world, pila2_shape shape,
                                               pila2_pose pose, const pila_query_filter *filter,
                                               pila_body_list *list);

typedef struct pila_body_part {
    pila_body body;
    uint32_t part;
} pila_body_part;

/* The same for a convex shape, with an item for each part that overlaps. If there are more than
 * `capacity`, fails with PILA_ERROR_CAPACITY and `*count` says how many. */
PILA_API pila_status pila3_world_overlap_parts(const pila3_world *world, pila3_shape shape,
                                               pila3_pose pose, const pila_query_filter *filter,
                                               pila_body_part *parts, size_t capacity,
                                               size_t *count);
PILA_API pila_status pila2_world_overlap_parts(const pila2_world *world, pila2_shape shape,
                                               pila2_pose pose, const pila_query_filter *filter,
                                               pila_body_part *parts, size_t capacity,
                                               size_t *count);

typedef struct pila3_overlap {
    pila_body body;
    pila_vec3 point;  /* on the body's surface */
    pila_vec3 normal; /* out of the body */
    float depth;      /* how far along the normal the shape must move to be clear */
    uint32_t part;
} pila3_overlap;

typedef struct pila2_overlap {
    pila_body body;
    pila_vec2 point, normal;
    float depth;
    uint32_t part;
} pila2_overlap;

/* The same, with how deep each overlap is. A surface gives an item for each direction in which it
 * would push a body of that shape, and none for its inner edges. */
PILA_API pila_status pila3_world_overlap_depths(const pila3_world *world, pila3_shape shape,
                                                pila3_pose pose, const pila_query_filter *filter,
                                                pila3_overlap *overlaps, size_t capacity,
                                                size_t *count);
PILA_API pila_status pila2_world_overlap_depths(const pila2_world *world, pila2_shape shape,
                                                pila2_pose pose, const pila_query_filter *filter,
                                                pila2_overlap *overlaps, size_t capacity,
                                                size_t *count);

/* The bodies whose shapes overlap the axis-aligned box between two corners. */
PILA_API pila_status pila3_world_overlap_box(const pila3_world *world, pila_vec3 lower,
                                             pila_vec3 upper, const pila_query_filter *filter,
                                             pila_body_list *list);
PILA_API pila_status pila2_world_overlap_box(const pila2_world *world, pila_vec2 lower,
                                             pila_vec2 upper, const pila_query_filter *filter,
                                             pila_body_list *list);

typedef struct pila3_nearest_point {
    pila_vec3 point;  /* on the body's surface */
    pila_vec3 normal; /* out of the body there */
    float
        distance; /* negative inside a convex shape or part; infinite for a surface that is empty */
    uint32_t part;
} pila3_nearest_point;

typedef struct pila2_nearest_point {
    pila_vec2 point, normal;
    float distance;
    uint32_t part;
} pila2_nearest_point;

/* The point of a body that is nearest to `point`. A surface counts from both sides. */
PILA_API pila_status pila3_body_get_nearest_point(const pila3_world *world, pila_body body,
                                                  pila_vec3 point, pila3_nearest_point *nearest);
PILA_API pila_status pila2_body_get_nearest_point(const pila2_world *world, pila_body body,
                                                  pila_vec2 point, pila2_nearest_point *nearest);

enum {
    PILA_DEBUG_SHAPES = 1,   /* wireframes */
    PILA_DEBUG_CONTACTS = 2, /* a short line along the normal at each point */
    PILA_DEBUG_BOUNDS = 4,   /* the padded bounds of the broad phase */
    PILA_DEBUG_JOINTS = 8    /* both frames, and lines from each body to its own and between them */
};

/* `colour` is 0xRRGGBB. The callback must not change the world. */
typedef void pila3_line_callback(void *context, pila_vec3 from, pila_vec3 to, uint32_t colour);
typedef void pila2_line_callback(void *context, pila_vec2 from, pila_vec2 to, uint32_t colour);

/* Draws the current state; `what` holds PILA_DEBUG_ bits. */
PILA_API pila_status pila3_world_draw_lines(const pila3_world *world, uint32_t what,
                                            pila3_line_callback *line, void *context);
PILA_API pila_status pila2_world_draw_lines(const pila2_world *world, uint32_t what,
                                            pila2_line_callback *line, void *context);

#ifdef __cplusplus
}
#endif

#endif

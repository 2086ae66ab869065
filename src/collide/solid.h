/* A solid: a body's shape, or a query's, where it stands. Compiled at one lane. */
#ifndef PILA_COLLIDE_SOLID_H
#define PILA_COLLIDE_SOLID_H

#include "bodies/columns.h"
#include "geometry/measures.h"
#include "surfaces/cells.h"

typedef struct solid {
    const body_transform *transform;
    int kind;                  /* as the narrow phase sees it */
    const pila_extra *extra;   /* NULL for a primitive that is just the transform's box */
    const pila_filter *filter; /* for a part that has none; NULL passes every filter */
} solid;

/* One convex part of a solid, or one triangle of a surface, which is named by its place. */
typedef struct piece {
    convex shape;
    part_record record; /* in the body's frame */
    bool placed;        /* else it is the body's own frame and box */
    triangle face;      /* if its kind is a surface's: about the middle of its box */
} piece;

INLINE const extra_record *record_of(const pila_extra *extra) {
    return (const extra_record *)extra->record;
}

INLINE solid solid_of(const pila_store *store, uint32_t id) {
    const collider *own = (const collider *)store->colliders.at + id;
    const pila_body_info *info = &store->infos.at[id];
    return (solid){&own->transform, info->kind,
                   pila_info_has(info, BODY_PLACED) ? &store->extras.items.at[(uint32_t)own->extra]
                                                    : NULL,
                   &store->details.at[id].filter};
}

/* NULL for a solid that is convex. */
INLINE const public_geometry *compound_of(const solid *whole) {
    return whole->extra && whole->kind == PILA_SHAPE_COMPOUND
               ? (const public_geometry *)whole->extra->geometry
               : NULL;
}

/* NULL for any other solid. */
INLINE const pila_surface *surface_of(const solid *whole) {
    return whole->extra && shape_kind_is_surface(whole->kind)
               ? ((const public_geometry *)whole->extra->geometry)->surface
               : NULL;
}

INLINE uint32_t part_count_of(const solid *whole) {
    return compound_of(whole) ? compound_of(whole)->core.part_count : 1;
}

/* The index by which the caller knows a part. */
INLINE uint32_t public_part(const solid *whole, uint32_t part) {
    if (surface_of(whole)) return surface_index(surface_of(whole), part);
    return compound_of(whole) ? compound_of(whole)->core.infos[part].index : 0;
}

INLINE const pila_filter *filter_of_part(const solid *whole, uint32_t part) {
    const public_geometry *compound = compound_of(whole);
    return compound && compound->core.infos[part].filter_given ? &compound->core.infos[part].filter
                                                               : whole->filter;
}

INLINE bool filters_pass(const pila_filter *a, const pila_filter *b) {
    return !a || !b || pila_filters_meet(*a, *b);
}

INLINE bool piece_is_triangle(const piece *part) { return shape_kind_is_surface(part->shape.kind); }

/* Unscaled. */
static inline triangle triangle_at(const pila_surface *surface, uint32_t place) {
#if AXES == 3
    if (is_height_field(surface)) {
        triangle face;
        uint32_t cell = place / 2, across = surface->field.count_x - 1;
        write_cell_triangle(&surface->field, cell % across, cell / across, place % 2,
                            (float *)&face, 1);
        return face;
    }
#endif
    return triangles_load(&surface->blocks[place / BLOCK], place % BLOCK);
}

/* A surface's own axes are always its body's. */
static inline piece piece_of_triangle(const solid *whole, uint32_t place) {
    placement shape = record_of(whole->extra)->shape;
    triangle face = triangle_at(surface_of(whole), place);
    bounds box = triangle_bounds(&face);
    vec middle = vec_lerp(box.lower, box.upper, 0.5f);
    for (int i = 0; i < AXES; i++)
        face.corners[i] = vec_scale(vec_sub(face.corners[i], middle), shape.scale);
    part_record record = {
        {vec_add_scaled(shape.origin.position, middle, shape.scale), rotor_identity()},
        .box.half = vec_scale(vec_sub(box.upper, middle), shape.scale)};
    return (piece){convex_of(&record, whole->kind, NULL), record, true, face};
}

static inline piece piece_of(const solid *whole, uint32_t part) {
    const public_geometry *compound = compound_of(whole);
    if (!whole->extra) {
        rounded_box box = whole->transform->shape;
        return (piece){{whole->kind, box, NULL, 1},
                       {.at = pose_identity(), .box = box, .thickness = least_extent(box)},
                       .placed = false};
    }
    if (surface_of(whole)) return piece_of_triangle(whole, part);
    const extra_record *extra = record_of(whole->extra);
    if (!compound)
        return (piece){convex_of(&extra->only, whole->kind, whole->extra->hull), extra->only,
                       .placed = true};
    part_record record = part_placed(*geometry_part(compound, part), extra->shape);
    const pila_part_info *info = &compound->core.infos[part];
    return (piece){convex_of(&record, info->kind, info->hull), record, .placed = true};
}

/* How far it reaches from its centre along a unit direction, in its own axes. */
INLINE float piece_support(const piece *part, vec direction) {
    return piece_is_triangle(part)
               ? triangle_support(&part->face, direction)
               : PILA_N(shape_type_of)(part->shape.kind)->support(&part->shape, direction);
}

INLINE body_transform transform_of_piece(const body_transform *body, const piece *part) {
    return part->placed ? transform_of_part(body, &part->record) : *body;
}

#endif

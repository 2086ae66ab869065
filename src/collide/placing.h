/* From a queue of pairs to their shapes, in the axes of each one's first.
 *
 * A pair of plain bodies is their two colliders. In any other, each collider is first narrowed to
 * the convex part that takes part. Those pairs have queues of their own, so the plain ones pay
 * nothing for them. */
#ifndef PILA_COLLIDE_PLACING_H
#define PILA_COLLIDE_PLACING_H

#include "collide/queue.h"
#include "collide/routines.h"
#include "contacts/pairs.h"

/* A queue for each routine, and then one for the parts that each plain routine collides. */
enum { QUEUES = ROUTINES + PLAIN_ROUTINES };

INLINE bool queue_has_parts(uint32_t queue) { return queue >= PLAIN_ROUTINES; }
INLINE const pair_routines *routines_of_queue(uint32_t queue) {
    return all_routines[queue % ROUTINES];
}

/* What a part has beside its collider. */
typedef struct placed_part {
    vec offset; /* from its body's centre, in world axes */
    rotor body_rotation;
    real rolling_radius;
    surface_record surface; /* in world axes */
} placed_part;

typedef struct placed_pairs {
    collider first, second;
    basis axes;
    shape_pair shapes;
    vec displacement; /* of the second past the first, in the coming step */
    placed_part parts[2];
    convex_pair convex;
} placed_pairs;

INLINE const pila_extra *extra_of(const pila_store *store, uint32_t id) {
    float index = store->colliders.at[id * FLOATS(collider) + FLOATS_BEFORE(collider, extra)];
    return &store->extras.items.at[(int32_t)index];
}

INLINE uint32_t kind_of_part(const pila_store *store, uint32_t id, uint32_t part) {
    uint32_t kind = store->infos.at[id].kind;
    return kind == PILA_SHAPE_COMPOUND ? extra_of(store, id)->geometry->infos[part].kind : kind;
}

INLINE void order_bodies(queued_pair *queued, pairing how, uint32_t a, uint32_t b) {
    queued->first = how.flipped ? b : a;
    queued->second = how.flipped ? a : b;
    queued->flipped = how.flipped;
}

/* Fills in the bodies and the parts of a pair that is no parent, and returns its queue. */
INLINE uint32_t route_pair(queued_pair *queued, const pila_store *store, uint32_t a, uint32_t b,
                           const pila_pair *pair) {
    const pila_body_info *info_a = &store->infos.at[a], *info_b = &store->infos.at[b];
    uint32_t kind_a = info_a->kind, kind_b = info_b->kind, part_a = 0, part_b = 0;
    if (!((info_a->flags | info_b->flags) & BODY_PLACED)) {
        pairing how = pairing_of(kind_a, kind_b);
        order_bodies(queued, how, a, b);
        queued->parts = 0;
        return how.routine;
    }
    if (max_u32(kind_a, kind_b) == PILA_SHAPE_COMPOUND) {
        kind_a = kind_of_part(store, a, part_a = pair->parts[0]);
        kind_b = kind_of_part(store, b, part_b = pair->parts[1]);
    }
    pairing how = pairing_of(kind_a, kind_b);
    order_bodies(queued, how, a, b);
    queued->parts = how.flipped ? part_b | part_a << 16 : part_a | part_b << 16;
    return how.routine < PLAIN_ROUTINES ? ROUTINES + how.routine : how.routine;
}

/* A body with no extra reads the one that is all zero. */
INLINE part_record gather_parts(const pila_store *bodies, const collider *own, const uint32_t *ids,
                                const uint32_t *parts, int shift, surface_record *surface,
                                convex_side *side) {
    const float *extras[LANES], *records[LANES];
    float indices[LANES], compounds[LANES];
    store(indices, own->extra);
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const pila_extra *extra = &bodies->extras.items.at[(int32_t)indices[lane]];
        uint32_t part = parts[lane] >> shift & 0xffff;
        bool compound = bodies->infos.at[ids[lane]].kind == PILA_SHAPE_COMPOUND;
        extras[lane] = extra->record;
        records[lane] = compound ? extra->geometry->records + part * FLOATS(part_record)
                                 : extra->record + FLOATS_BEFORE(extra_record, only);
        side->hulls[lane] = compound ? extra->geometry->infos[part].hull : extra->hull;
        compounds[lane] = compound;
    }
    part_record part;
    gather(&part, places_each(records));
    gather(surface, places_skip(places_each(extras), FLOATS_BEFORE(extra_record, surface)));
    mask compound = is_set(load(compounds));
    if (!any(compound)) return part;
    placement where;
    gather(&where, places_each(extras));
    part_record placed = part_placed(part, where);
    UNROLL
    for (size_t i = 0; i < FLOATS_BEFORE(part_record, friction); i++)
        ((real *)&part)[i] = real_select(compound, ((real *)&placed)[i], ((real *)&part)[i]);
    return part;
}

static void narrow_to_parts(collider *own, placed_part *placed, convex_side *side,
                            const pila_store *bodies, const uint32_t *ids, const uint32_t *parts,
                            int shift) {
    part_record part = gather_parts(bodies, own, ids, parts, shift, &placed->surface, side);
    mask plain = equal(own->extra, zero());
    rounded_box box = own->transform.shape;
    part.at.rotation.cosine = real_select(plain, one(), part.at.rotation.cosine);
    part.box = (rounded_box){vec_select(plain, box.half, part.box.half),
                             real_select(plain, box.radius, part.box.radius)};
    basis axes = basis_of(own->transform.rotation);
    placed->offset = from_basis(axes, part.at.position);
    placed->body_rotation = own->transform.rotation;
    placed->rolling_radius = real_select(plain, box.radius, part.rolling_radius);
    placed->surface.velocity = from_basis(axes, placed->surface.velocity);
    side->scale = part.scale;
    own->transform = transform_of_part(&own->transform, &part);
    mask of_body = either(plain, below(part.friction, zero()));
    own->friction = real_select(of_body, own->friction, part.friction);
    own->restitution = real_select(of_body, own->restitution, part.restitution);
}

INLINE void place_pairs(placed_pairs *to, const pila_store *bodies, const pair_queue *queue,
                        bool has_parts, float seconds, float metre) {
    gather(&to->first, places_at(bodies->colliders.at, FLOATS(collider), queue->firsts));
    gather(&to->second, places_at(bodies->colliders.at, FLOATS(collider), queue->seconds));
    if (has_parts) {
        narrow_to_parts(&to->first, &to->parts[0], &to->convex.first, bodies, queue->firsts,
                        queue->parts, 0);
        narrow_to_parts(&to->second, &to->parts[1], &to->convex.second, bodies, queue->seconds,
                        queue->parts, 16);
        to->convex.first.kind =
            side_kind((int)kind_of_part(bodies, queue->firsts[0], queue->parts[0] & 0xffff));
        to->convex.second.kind =
            side_kind((int)kind_of_part(bodies, queue->seconds[0], queue->parts[0] >> 16));
        to->convex.hint = vec_zero();
        to->shapes.convex = &to->convex;
    }
    const body_transform *first = &to->first.transform, *second = &to->second.transform;
    to->axes = pair_place(&to->shapes, first, second, metre);
    to->displacement =
        into_basis(to->axes, vec_scale(vec_sub(second->velocity.linear, first->velocity.linear),
                                       splat(seconds)));
}

#endif

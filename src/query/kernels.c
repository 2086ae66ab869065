/* Casting through a tree, nearest nodes first, so that an early hit rules out most of the rest. */
#include "query/kernels.h"
#include "broad/tree_boxes.h"
#include "lanes/unit.h"
#include "query/local_ray.h"

/* Scales down the distance at which a ray enters a node's box, by more than rounding can add at any
 * range. So no box hides a hit, and the result does not depend on the tree. */
#define EARLY 0.999998f

/* A ray, prepared for slab tests against a node's boxes. The two origins are offset by its
 * radius. */
typedef struct node_ray {
    vec near_origin, far_origin, near_rates, far_rates;
    uint32_t near_column[AXES], far_column[AXES]; /* in floats, from the start of the boxes */
} node_ray;

INLINE void node_ray_init(node_ray *aimed, const unit_ray *ray, const float *direction) {
    vec rates = inverse_direction(ray->direction), ahead = vec_scale(vec_signs(rates), ray->radius);
    aimed->near_origin = vec_add(ray->origin, ahead);
    aimed->far_origin = vec_sub(ray->origin, ahead);
    aimed->near_rates = vec_scale(rates, splat(EARLY));
    aimed->far_rates = rates;
    UNROLL
    for (uint32_t axis = 0; axis < AXES; axis++) {
        uint32_t backward = direction[axis] < 0;
        aimed->near_column[axis] = (axis + AXES * backward) * BLOCK;
        aimed->far_column[axis] = (axis + AXES * (1 - backward)) * BLOCK;
    }
}

INLINE vec corners_load(const float *boxes, const uint32_t columns[AXES]) {
    vec corners;
    UNROLL
    for (int axis = 0; axis < AXES; axis++) ((real *)&corners)[axis] = load(boxes + columns[axis]);
    return corners;
}

/* A bit for each child whose box is met within `limit`, and the distance to each. */
INLINE uint32_t boxes_met(const float *boxes, const node_ray *aimed, float limit,
                          float distances[BLOCK]) {
    uint32_t bits = 0;
    UNROLL
    for (uint32_t lane = 0; lane < BLOCK; lane += LANES) {
        vec in = vec_sub(corners_load(boxes + lane, aimed->near_column), aimed->near_origin);
        vec out = vec_sub(corners_load(boxes + lane, aimed->far_column), aimed->far_origin);
        real from = real_max(vec_max_component(vec_mul(in, aimed->near_rates)), zero());
        real to = real_min(vec_min_component(vec_mul(out, aimed->far_rates)), splat(limit));
        store(distances + lane, from);
        bits |= mask_bits(at_most(from, to)) << lane;
    }
    return bits;
}

/* The ray meets the body's rounded box at this distance. Most bodies are missed or too far, so the
 * filter is read last. */
INLINE void offer_hit(pila_cast *cast, uint32_t id, float distance) {
    if (pila_cast_is_nearer(cast, id, distance) && pila_body_filter_passes(cast->filter, id))
        cast->confirm(cast, id);
}

INLINE void cast_at_bodies(pila_cast *cast, const unit_ray *ray, const uint32_t *ids,
                           uint32_t count) {
    body_transform transform;
    gather(&transform, places_at(cast->filter->store->colliders.at, FLOATS(collider), ids));
    local_ray line = local_ray_of(ray, &transform, cast->metre);
    real distance = real_max(add(line.skipped, entry_of(&line)), zero());
    float distances[LANES];
    store(distances, distance);
    mask ahead = at_most(distance, splat(cast->distance));
    for (uint32_t lanes = live_bits(ahead, count); lanes;) {
        uint32_t lane = take_bit(&lanes);
        offer_hit(cast, ids[lane], distances[lane]);
    }
}

INLINE void cast_at_leaf(pila_cast *cast, const unit_ray *ray, const pila_tree_node *leaf,
                         uint32_t lanes) {
    while (lanes) {
        uint32_t ids[LANES], count = 0;
        for (uint32_t lane = 0; lane < LANES; lane++) ids[lane] = leaf->children[lowest_bit(lanes)];
        while (lanes && count < LANES) ids[count++] = leaf->children[take_bit(&lanes)];
        cast_at_bodies(cast, ray, ids, count);
    }
}

typedef struct waiting_node {
    uint32_t index;
    float distance;
} waiting_node;

/* Adds the children in `lanes` to a stack, the nearest on top. Returns its new height. */
INLINE uint32_t stack_children(waiting_node *stack, uint32_t height, const pila_tree_node *node,
                               uint32_t lanes, const float distances[BLOCK]) {
    for (uint32_t floor = height; lanes; height++) {
        uint32_t lane = take_bit(&lanes), at = height;
        for (; at > floor && stack[at - 1].distance < distances[lane]; at--)
            stack[at] = stack[at - 1];
        stack[at] = (waiting_node){node->children[lane], distances[lane]};
    }
    return height;
}

static void cast_through_tree(pila_cast *cast, const pila_tree *tree) {
    unit_ray ray = {vec_splat(cast->origin), vec_splat(cast->direction), splat(cast->radius)};
    node_ray aimed;
    node_ray_init(&aimed, &ray, cast->direction);
    waiting_node stack[TREE_MAX_DEPTH * BLOCK];
    stack[0] = (waiting_node){tree->root, 0};
    for (uint32_t height = 1; height > 0;) {
        waiting_node next = stack[--height];
        if (next.distance > cast->distance) continue;
        const pila_tree_node *node = &tree->nodes.at[next.index];
        float distances[BLOCK];
        uint32_t lanes = boxes_met(node_boxes(tree, next.index), &aimed, cast->distance, distances);
        if (node->leaf)
            cast_at_leaf(cast, &ray, node, lanes);
        else
            height = stack_children(stack, height, node, lanes, distances);
    }
}

const pila_query_kernels KERNEL_UNIT(query) = {cast_through_tree};

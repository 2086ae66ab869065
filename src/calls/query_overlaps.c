/* Listing the bodies, or their parts, that overlap a shape or a box, and finding nearest points. */
#include "calls/query_checks.h"
#include "collide/near_parts.h"
#include "probes/distances.h"

typedef struct overlap_search {
    const pila_world *world;
    query_probe probe;
    bounds box; /* all that the query covers */
    pila_body_list *list;
    pila_ordered items; /* in place of that */
    uint32_t id;        /* whose parts are being tried */
} overlap_search;

static bool try_shape(void *context, uint32_t id) {
    const overlap_search *search = context;
    const pila_world *world = search->world;
    solid whole = solid_of(search->probe.filter.store, id);
    if (pila_body_filter_passes(&search->probe.filter, id) &&
        PILA_N(solids_within)(world->kernels->surfaces, &search->probe.whole, &whole, 0,
                              world->metre))
        list_add(world, search->list, id);
    return true;
}

/* The probe is the query box clipped to the body's surroundings, and is placed by its lower corner,
 * so that rounding does not move the faces of a vast or distant box. */
static bool try_box(void *context, uint32_t id) {
    overlap_search *search = context;
    bounds around =
        contact_bounds(&collider_of(search->world, id)->transform, search->world->metre);
    if (!bounds_overlap(search->box, around)) return true;
    body_transform *part = &search->probe.transform;
    part->position = vec_max(search->box.lower, around.lower);
    part->remainder = part->shape.half =
        vec_scale(vec_sub(vec_min(search->box.upper, around.upper), part->position), 0.5f);
    return try_shape(search, id);
}

static bool try_part(void *context, uint32_t of_probe, uint32_t of_body) {
    overlap_search *search = context;
    solid whole = solid_of(search->probe.filter.store, search->id);
    standing_piece probe = standing(&search->probe.whole, of_probe),
                   own = standing(&whole, of_body);
    pila_body_part item = {pila_handle_of(search->world, search->id), public_part(&whole, of_body)};
    if (PILA_N(separation_between)(&probe, &own, search->world->metre) <= 0)
        pila_ordered_add(&search->items, &item, sizeof item);
    return true;
}

static bool try_parts(void *context, uint32_t id) {
    overlap_search *search = context;
    solid whole = solid_of(search->probe.filter.store, search->id = id);
    return !pila_body_filter_passes(&search->probe.filter, id) ||
           PILA_N(visit_near_pieces)(search->world->kernels->surfaces, &search->probe.whole, &whole,
                                     0, vec_zero(), try_part, search);
}

static bool try_depths(void *context, uint32_t id) {
    overlap_search *search = context;
    if (pila_body_filter_passes(&search->probe.filter, id))
        PILA_N(list_depths)(search->world, &search->probe.whole, id, &search->items);
    return true;
}

static void search_trees(const world_call *on, overlap_search *search,
                         pila_body_visitor *try_body) {
    search->world = on->world;
    if (try_body != try_box)
        search->box = contact_bounds(&search->probe.transform, on->world->metre);
    for (int type = 0; type < BODY_TYPES; type++)
        on->world->kernels->broad->query(&on->world->state.broad.trees[type],
                                         (const float *)&search->box, try_body, search);
}

static void list_bodies(world_call *on, overlap_search *search, pila_body_visitor *try_body) {
    if (!list_begin(on, search->list)) return;
    search_trees(on, search, try_body);
    list_end(on, search->list);
}

pila_status PILA_N(world_overlap_shape)(const public_world *world, PILA_N(shape) shape,
                                        PILA_N(pose) pose, const pila_query_filter *filter,
                                        pila_body_list *list) {
    world_call on;
    overlap_search search = {.list = list};
    if (begin_world(&on, __func__, world) && check_probe(&on, shape, pose, filter, &search.probe))
        list_bodies(&on, &search, try_shape);
    return end(&on);
}

static uint64_t key_of_part(const void *item) {
    const pila_body_part *own = item;
    return (uint64_t)pila_handle_id(own->body) << 32 | own->part;
}

static uint64_t key_of_overlap(const void *item) {
    const PILA_N(overlap) *own = item;
    return key_of_part(&(pila_body_part){own->body, own->part});
}

static void list_items(world_call *on, overlap_search *search, const char *field, size_t *count,
                       pila_body_visitor *try_body) {
    if ((compound_of(&search->probe.whole) &&
         !pila_fail(&on->call, PILA_ERROR_ARGUMENT, "shape is a compound, and must be convex")) ||
        !ordered_begin(on, field, &search->items, count))
        return;
    search_trees(on, search, try_body);
    ordered_end(on, &search->items, count);
}

pila_status PILA_N(world_overlap_parts)(const public_world *world, PILA_N(shape) shape,
                                        PILA_N(pose) pose, const pila_query_filter *filter,
                                        pila_body_part *parts, size_t capacity, size_t *count) {
    world_call on;
    overlap_search search = {.items = {parts, sizeof *parts, capacity, key_of_part, 0}};
    if (begin_world(&on, __func__, world) && check_probe(&on, shape, pose, filter, &search.probe))
        list_items(&on, &search, "parts", count, try_parts);
    return end(&on);
}

pila_status PILA_N(world_overlap_depths)(const public_world *world, PILA_N(shape) shape,
                                         PILA_N(pose) pose, const pila_query_filter *filter,
                                         PILA_N(overlap) *overlaps, size_t capacity,
                                         size_t *count) {
    world_call on;
    overlap_search search = {.items = {overlaps, sizeof *overlaps, capacity, key_of_overlap, 0}};
    if (begin_world(&on, __func__, world) && check_probe(&on, shape, pose, filter, &search.probe))
        list_items(&on, &search, "overlaps", count, try_depths);
    return end(&on);
}

static bool check_corners(world_call *on, bounds box) {
    for (int axis = 0; axis < AXES; axis++)
        if (vec_at(box.upper, axis) < vec_at(box.lower, axis))
            return pila_fail(&on->call, PILA_ERROR_ARGUMENT,
                             "upper.%c is %.9g, and must not be below lower.%c, which is %.9g",
                             "xyz"[axis], vec_at(box.upper, axis), "xyz"[axis],
                             vec_at(box.lower, axis));
    return true;
}

pila_status PILA_N(world_overlap_box)(const public_world *world, public_vec lower, public_vec upper,
                                      const pila_query_filter *filter, pila_body_list *list) {
    world_call on;
    overlap_search search = {.list = list,
                             .box = {vec_in(lower), vec_in(upper)},
                             .probe.transform.rotation = rotor_identity()};
    query_probe *probe = &search.probe;
    if (begin_world(&on, __func__, world) && check_position(&on, "lower", lower) &&
        check_position(&on, "upper", upper) && check_corners(&on, search.box) &&
        check_query_filter(&on, filter, &probe->filter)) {
        probe->whole = (solid){&probe->transform, PILA_SHAPE_BOX, NULL, probe->filter.filter};
        list_bodies(&on, &search, try_box);
    }
    return end(&on);
}

pila_status PILA_N(body_get_nearest_point)(const public_world *world, pila_body body,
                                           public_vec point, PILA_N(nearest_point) *nearest) {
    world_call on;
    if (begin_body(&on, __func__, world, body) && check_position(&on, "point", point) &&
        check_pointer(&on, "nearest", nearest))
        *nearest = PILA_N(nearest_point_of)(on.world, on.id, vec_in(point));
    return end(&on);
}

/* Listing the bodies, or their parts, that overlap a shape or a box. */
#include "calls/build.h"
#include "calls/query_checks.h"
#include "collide/near_parts.h"
#include "collide/single_pair.h"

typedef struct overlap_search {
    const pila_world *world;
    pila_body_filter checked;
    bounds box;  /* all that the query covers */
    solid probe; /* what bodies are tried against */
    body_transform transform;
    framed_shape shape;

    pila_body_list *list;
    pila_body_part *parts;
    size_t capacity, count; /* of `parts` */
    uint32_t id;            /* whose parts are being tried */
} overlap_search;

static bool try_shape(void *context, uint32_t id) {
    const overlap_search *search = context;
    solid whole = solid_of(search->checked.store, id);
    if (pila_body_filter_passes(&search->checked, id) &&
        PILA_N(solids_within)(&search->probe, &whole, 0, search->world->metre))
        list_add(search->world, search->list, id);
    return true;
}

/* The probe is the query box clipped to the body's surroundings, and is placed by its lower corner,
 * so that rounding does not move the faces of a vast or distant box. */
static bool try_box(void *context, uint32_t id) {
    overlap_search *search = context;
    bounds around =
        contact_bounds(&collider_of(search->world, id)->transform, search->world->metre);
    if (!bounds_overlap(search->box, around)) return true;
    body_transform *part = &search->transform;
    part->position = vec_max(search->box.lower, around.lower);
    part->remainder = part->shape.half =
        vec_scale(vec_sub(vec_min(search->box.upper, around.upper), part->position), 0.5f);
    return try_shape(search, id);
}

static bool try_part(void *context, uint32_t of_probe, uint32_t of_body) {
    overlap_search *search = context;
    solid whole = solid_of(search->checked.store, search->id);
    standing_piece probe = standing(&search->probe, of_probe), own = standing(&whole, of_body);
    if (!(PILA_N(separation_between)(&probe, &own, search->world->metre) <= 0)) return true;
    if (search->count < search->capacity)
        search->parts[search->count] = (pila_body_part){pila_handle_of(search->world, search->id),
                                                        public_part(&whole, of_body)};
    search->count++;
    return true;
}

static bool try_parts(void *context, uint32_t id) {
    overlap_search *search = context;
    solid whole = solid_of(search->checked.store, search->id = id);
    return !pila_body_filter_passes(&search->checked, id) ||
           PILA_N(visit_near_parts)(&search->probe, &whole, 0, vec_zero(), try_part, search);
}

static void search_trees(const world_call *on, overlap_search *search,
                         pila_body_visitor *try_body) {
    search->world = on->world;
    search->probe.transform = &search->transform;
    search->probe.filter = search->checked.filter;
    for (int type = 0; type < BODY_TYPES; type++)
        on->world->kernels->broad->query(&on->world->state.broad.trees[type],
                                         (const float *)&search->box, try_body, search);
}

static void list_overlaps(world_call *on, overlap_search *search, const pila_query_filter *filter,
                          pila_body_visitor *try_body) {
    if (!check_query_filter(on, filter, &search->checked) || !list_begin(on, search->list)) return;
    search_trees(on, search, try_body);
    list_end(on, search->list);
}

static bool check_probe(world_call *on, PILA_N(shape) shape, PILA_N(pose) at,
                        overlap_search *search) {
    checked_shape checked;
    body_transform *transform = &search->transform;
    if (!check_shape(on, shape, &checked) || !check_position(on, "pose.position", at.position) ||
        !check_rotation(&on->call, "pose.rotation", at.rotation, &transform->rotation))
        return false;
    PILA_N(frame_shape)(&checked, checked.measures.snug.at, &search->shape);
    transform->position = vec_in(at.position);
    transform->shape = search->shape.box;
    transform_reframe(transform, search->shape.frame);
    search->probe = (solid){.kind = search->shape.kind,
                            .extra = search->shape.placed ? &search->shape.extra : NULL};
    search->box = contact_bounds(transform, on->world->metre);
    return true;
}

pila_status PILA_N(world_overlap_shape)(const public_world *world, PILA_N(shape) shape,
                                        PILA_N(pose) pose, const pila_query_filter *filter,
                                        pila_body_list *list) {
    world_call on;
    overlap_search search = {.list = list};
    if (begin_world(&on, __func__, world) && check_probe(&on, shape, pose, &search))
        list_overlaps(&on, &search, filter, try_shape);
    return end(&on);
}

pila_status PILA_N(world_overlap_parts)(const public_world *world, PILA_N(shape) shape,
                                        PILA_N(pose) pose, const pila_query_filter *filter,
                                        pila_body_part *parts, size_t capacity, size_t *count) {
    world_call on;
    overlap_search search = {.parts = parts, .capacity = capacity};
    if (begin_world(&on, __func__, world) && check_probe(&on, shape, pose, &search) &&
        (!compound_of(&search.probe) ||
         pila_fail(&on.call, PILA_ERROR_ARGUMENT, "shape is a compound, and must be convex")) &&
        check_query_filter(&on, filter, &search.checked) &&
        pila_check_array(&on.call, "parts", parts, capacity) &&
        check_pointer(&on, "count", count)) {
        search_trees(&on, &search, try_parts);
        pila_check_capacity(&on.call, "capacity", capacity, *count = search.count);
    }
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
                             .probe.kind = PILA_SHAPE_BOX,
                             .transform.rotation = rotor_identity()};
    if (begin_world(&on, __func__, world) && check_position(&on, "lower", lower) &&
        check_position(&on, "upper", upper) && check_corners(&on, search.box))
        list_overlaps(&on, &search, filter, try_box);
    return end(&on);
}

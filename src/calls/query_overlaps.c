/* Listing the bodies that overlap a shape or a box. */
#include "calls/query_checks.h"
#include "collide/single_pair.h"

typedef struct overlap_search {
    const pila_world *world;
    pila_body_filter checked;
    pila_body_list *list;
    bounds box;     /* all that the query covers */
    collider probe; /* the shape that bodies are tried against */
} overlap_search;

static bool try_shape(void *context, uint32_t id) {
    const overlap_search *search = context;
    const pila_world *world = search->world;
    if (pila_body_filter_passes(&search->checked, id) &&
        PILA_N(separation_between)(&search->probe, collider_of(world, id), world->metre) <= 0)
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

static void list_overlaps(world_call *on, overlap_search *search, const pila_query_filter *filter,
                          pila_body_visitor *try_body) {
    if (!check_query_filter(on, filter, &search->checked) || !list_begin(on, search->list)) return;
    search->world = on->world;
    for (int type = 0; type < BODY_TYPES; type++)
        on->world->kernels->broad->query(&on->world->state.broad.trees[type],
                                         (const float *)&search->box, try_body, search);
    list_end(on, search->list);
}

pila_status PILA_N(world_overlap_shape)(const public_world *world, PILA_N(shape) shape,
                                        PILA_N(pose) pose, const pila_query_filter *filter,
                                        pila_body_list *list) {
    world_call on;
    overlap_search search = {.list = list, .probe.kind = (float)shape.kind};
    body_transform *transform = &search.probe.transform;
    if (begin_world(&on, __func__, world) && check_shape(&on, shape, &transform->shape) &&
        check_position(&on, "pose.position", pose.position) &&
        check_rotation(&on.call, "pose.rotation", pose.rotation, &transform->rotation)) {
        transform->position = vec_in(pose.position);
        search.box = contact_bounds(transform, on.world->metre);
        list_overlaps(&on, &search, filter, try_shape);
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
    overlap_search search = {
        .list = list,
        .box = {vec_in(lower), vec_in(upper)},
        .probe = {.transform.rotation = rotor_identity(), .kind = PILA_SHAPE_BOX}};
    if (begin_world(&on, __func__, world) && check_position(&on, "lower", lower) &&
        check_position(&on, "upper", upper) && check_corners(&on, search.box))
        list_overlaps(&on, &search, filter, try_box);
    return end(&on);
}

/* Each part searches the surface's tree, and a compound's nodes do so first for their parts. */
#include "collide/near_triangles.h"

/* In doubles, since the centre of a large surface may be far off. */
surface_view PILA_N(view_of_surface)(const solid *ground, const body_transform *from) {
    const body_transform *body = ground->transform;
    placement shape = record_of(ground->extra)->shape;
    basis axes = basis_of(body->rotation);
    surface_view view = {surface_of(ground), .scale = shape.scale};
    double offset[AXES];
    UNROLL
    for (int k = 0; k < AXES; k++)
        offset[k] = ((double)vec_at(from->position, k) - vec_at(body->position, k)) +
                    ((double)vec_at(from->remainder, k) - vec_at(body->remainder, k));
    UNROLL
    for (int axis = 0; axis < AXES; axis++) {
        double own = -vec_at(shape.origin.position, axis);
        UNROLL
        for (int k = 0; k < AXES; k++) own += offset[k] * vec_at(basis_axis(axes, axis), k);
        view.origin[axis] = (float)own / shape.scale;
        view.rest[axis] = (float)(own - (double)view.origin[axis] * shape.scale);
    }
    return view;
}

/* At the box of a frame. */
static void aim_at(triangle_search *search, const surface_passage *passage,
                   const body_transform *box) {
    rotor inward = rotor_inverse(passage->ground->transform->rotation);
    search->view = PILA_N(view_of_surface)(passage->ground, box);
    aim_search(search, vec_zero(),
               half_sizes_around(box->shape, basis_of(rotor_mul(inward, box->rotation))),
               vec_turned(inward, passage->travel), passage->reach);
}

static bool box_is_near(const surface_passage *passage, const body_transform *box) {
    triangle_search search = {.visit = NULL};
    aim_at(&search, passage, box);
    return !passage->kernels->search(&search);
}

bool PILA_N(surface_is_near)(const surface_passage *passage) {
    return box_is_near(passage, passage->other->transform);
}

static bool node_is_near(const surface_passage *passage, const part_node *node) {
    part_record box = {{node->centre, rotor_identity()}, .box.half = node->half};
    box = part_placed(box, record_of(passage->other->extra)->shape);
    body_transform at = transform_of_part(passage->other->transform, &box);
    return box_is_near(passage, &at);
}

bool PILA_N(next_near_part)(near_parts *walk) {
    const surface_passage *passage = walk->passage;
    const public_geometry *compound = compound_of(passage->other);
    walk->part = 0;
    if (!compound) return walk->next++ == 0;
    while (walk->next < compound->nodes[0].next) {
        const part_node *node = &compound->nodes[walk->next];
        walk->part = node->part;
        bool few =
            node->next - walk->next <= 3; /* a search costs what those of its parts would save */
        walk->next = few || node_is_near(passage, node) ? walk->next + 1 : node->next;
        if (node->part != NONE &&
            filters_pass(passage->ground->filter, filter_of_part(passage->other, node->part)))
            return true;
    }
    return false;
}

typedef struct part_search {
    triangle_search search;
    uint32_t part;
    const float *limit;
    triangle_visitor *visit;
    void *context;
} part_search;

static bool visit_batch(triangle_search *search, const triangle_batch *batch) {
    const part_search *own = (part_search *)search;
    for (uint32_t lane = 0; lane < batch->count; lane++)
        if (!own->visit(own->context, batch->places[lane], own->part)) return false;
    search->limit = *own->limit;
    return true;
}

bool PILA_N(visit_near_triangles)(const surface_passage *passage, const float *limit,
                                  triangle_visitor *visit, void *context) {
    for (near_parts walk = near_parts_of(passage); PILA_N(next_near_part)(&walk);) {
        piece part = piece_of(passage->other, walk.part);
        body_transform at = transform_of_piece(passage->other->transform, &part);
        part_search own = {{.visit = visit_batch}, walk.part, limit, visit, context};
        aim_at(&own.search, passage, &at);
        own.search.limit = *limit;
        if (!passage->kernels->search(&own.search)) return false;
    }
    return true;
}

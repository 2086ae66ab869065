/* The nearest point of a body. */
#include "collide/near_triangles.h"
#include "probes/distances.h"

typedef struct nearest_search {
    triangle_search search;
    separating_axis axis; /* from the body to the point */
    uint32_t part;
} nearest_search;

static void offer(nearest_search *found, separating_axis axis, uint32_t part) {
    if (axis.separation > found->axis.separation ||
        (axis.separation == found->axis.separation && part > found->part))
        return;
    found->axis = axis;
    found->part = part;
}

/* To the origin. */
static separating_axis axis_from_triangle(const triangle *face) {
    vec normal = vec_normalised(triangle_area(face));
    prism sides = prism_of(face, normal);
    float height = -vec_dot(normal, face->corners[0]);
    separating_axis best = {real_abs(height), vec_scale(normal, sign_of(height))};
    if (beyond_prism(&sides, vec_zero()) <= 0) return best;
    best.separation = INFINITY;
    for (int i = 0; i < AXES; i++) {
        separating_axis own = axis_along(
            vec_negate(nearest_on_line(face->corners[i], edge_of(face, i), vec_zero())), 0, normal);
        if (own.separation < best.separation) best = own;
    }
    return best;
}

static bool try_triangles(triangle_search *search, const triangle_batch *batch) {
    nearest_search *found = (nearest_search *)search;
    for (uint32_t lane = 0; lane < batch->count; lane++) {
        triangle face = triangle_in_view(triangles_load(&batch->block, lane), &search->view);
        offer(found, axis_from_triangle(&face), batch->places[lane]);
    }
    search->limit = found->axis.separation;
    return true;
}

/* The routines need a ball of some size, and any will do. */
static void try_part(nearest_search *found, const solid *whole, uint32_t part, body_transform ball,
                     float metre) {
    standing_piece own = standing(whole, part);
    ball.shape.radius = least_extent(own.part.shape.box);
    standing_piece probe = standing(&(solid){&ball, .kind = PILA_SHAPE_SPHERE}, 0);
    separating_axis axis = PILA_N(axis_between)(&own, &probe, metre);
    offer(found, (separating_axis){axis.separation + ball.shape.radius, axis.normal}, part);
}

static void try_parts(nearest_search *found, const solid *whole, const body_transform *ball,
                      float metre) {
    const part_node *nodes = compound_of(whole)->nodes;
    placement shape = record_of(whole->extra)->shape;
    vec point =
        into_basis(basis_of(whole->transform->rotation), offset_between(whole->transform, ball));
    point = into_basis(basis_of(shape.origin.rotation), vec_sub(point, shape.origin.position));
    for (uint32_t next = 0; next < nodes[0].next;) {
        const part_node *node = &nodes[next];
        rounded_box box = {vec_scale(node->half, shape.scale), 0};
        bool nearer =
            axis_to_point(box, vec_sub_scaled(point, node->centre, shape.scale)).separation <=
            found->axis.separation;
        next = nearer ? next + 1 : node->next;
        if (nearer && node->part != NONE) try_part(found, whole, node->part, *ball, metre);
    }
}

PILA_N(nearest_point) PILA_N(nearest_point_of)(const pila_world *world, uint32_t id, vec point) {
    solid whole = solid_of(&world->state.graph.store, id);
    body_transform ball = {point, .rotation = rotor_identity()};
    nearest_search found = {{.kind = SEARCH_NEAREST, .limit = 1e18f, .visit = try_triangles},
                            {.separation = INFINITY},
                            NONE};
    if (surface_of(&whole)) {
        found.search.view = PILA_N(view_of_surface)(&whole, &ball);
        world->kernels->surfaces->search(&found.search);
        found.axis.normal = vec_turned(whole.transform->rotation, found.axis.normal);
    } else if (compound_of(&whole)) {
        try_parts(&found, &whole, &ball, world->metre);
    } else {
        try_part(&found, &whole, 0, ball, world->metre);
    }
    if (found.part == NONE) return (PILA_N(nearest_point)){.distance = INFINITY};
    return (PILA_N(nearest_point)){
        vec_out(vec_sub_scaled(point, found.axis.normal, found.axis.separation)),
        vec_out(found.axis.normal), found.axis.separation, public_part(&whole, found.part)};
}

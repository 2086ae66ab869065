/* Each part of the leading solid searches the other's tree, in that one's own unscaled axes. */
#include "collide/near_parts.h"

#include "collide/single_pair.h"
#include "geometry/part_tree.h"

typedef struct part_search {
    const solid *leader, *other;
    bool swapped; /* the leader is b */
    float reach;
    vec half_sweep; /* half of the leader's displacement */
    part_visitor *visit;
    void *context;
} part_search;

/* A box of the leader's, midway along its displacement. */
typedef struct leading_box {
    vec centre;
    basis axes;
    rounded_box box;
} leading_box;

/* The walk has tried the axes of the tree. This tries those of the leading box. */
static bool is_near(const part_search *search, const leading_box *own, const part_node *leaf) {
    vec width =
        vec_add(into_basis(basis_abs(own->axes), vec_add(leaf->half, vec_abs(search->half_sweep))),
                own->box.half);
    vec apart = vec_sub(vec_abs(into_basis(own->axes, vec_sub(leaf->centre, own->centre))), width);
    return vec_max_component(apart) <= own->box.radius + search->reach;
}

static bool search_with(const part_search *search, uint32_t part, const leading_box *own) {
    const public_geometry *compound = compound_of(search->other);
    const pila_filter *filter = filter_of_part(search->leader, part);
    vec half = vec_add(half_sizes_around(own->box, own->axes),
                       vec_add(vec_abs(search->half_sweep), vec_all(search->reach)));
    for (part_walk walk = part_walk_of(compound, own->centre, half); part_walk_next(&walk);) {
        if (!is_near(search, own, &walk.nodes[walk.next - 1]) ||
            !filters_pass(filter, filter_of_part(search->other, walk.part)))
            continue;
        if (!search->visit(search->context, search->swapped ? walk.part : part,
                           search->swapped ? part : walk.part))
            return false;
    }
    return true;
}

static leading_box box_at(placement where, const part_record *part) {
    pose at = pose_mul(where.origin, pose_scaled(part->at, where.scale));
    return (leading_box){at.position, basis_of(at.rotation),
                         rounded_box_scaled(part->box, where.scale)};
}

/* Only the leader's parts that are near the other's whole box search. */
static bool search_with_parts(const part_search *search, placement where) {
    const public_geometry *leader = compound_of(search->leader);
    const part_node *root = compound_of(search->other)->nodes;
    basis axes = basis_of(where.origin.rotation);
    vec half =
        vec_add(into_basis(basis_abs(axes), vec_add(root->half, vec_abs(search->half_sweep))),
                vec_all(search->reach));
    vec centre = into_basis(axes, vec_sub(root->centre, where.origin.position));
    for (part_walk walk = part_walk_of(leader, vec_scale(centre, 1 / where.scale),
                                       vec_scale(half, 1 / where.scale));
         part_walk_next(&walk);) {
        leading_box own = box_at(where, geometry_part(leader, walk.part));
        if (!search_with(search, walk.part, &own)) return false;
    }
    return true;
}

bool PILA_N(visit_near_parts)(const solid *a, const solid *b, float reach, vec displacement,
                              part_visitor *visit, void *context) {
    if (!compound_of(a) && !compound_of(b)) return visit(context, 0, 0);
    bool swapped = b_leads(a, b) || !compound_of(b);
    const solid *leader = swapped ? b : a, *other = swapped ? a : b;
    placement own = record_of(other->extra)->shape;
    pose inward = pose_inverse((pose){vec_turned(other->transform->rotation, own.origin.position),
                                      rotor_mul(other->transform->rotation, own.origin.rotation)});
    vec half_sweep = vec_scale(displacement, swapped ? 0.5f : -0.5f),
        offset = offset_between(other->transform, leader->transform);
    float unscale = 1 / own.scale;
    float rounding = 2e-6f * (vec_sum(vec_abs(offset)) + vec_sum(vec_abs(own.origin.position)) +
                              vec_sum(leader->transform->shape.half));
    part_search search = {leader,
                          other,
                          swapped,
                          (reach + rounding) * unscale,
                          vec_turned(inward.rotation, vec_scale(half_sweep, unscale)),
                          visit,
                          context};
    placement body = {{pose_scaled(pose_mul(inward, (pose){vec_add(offset, half_sweep),
                                                           leader->transform->rotation}),
                                   unscale),
                       unscale}};
    if (!compound_of(leader)) {
        piece only = piece_of(leader, 0);
        leading_box box = box_at(body, &only.record);
        return search_with(&search, 0, &box);
    }
    placement shape = record_of(leader->extra)->shape;
    return search_with_parts(&search,
                             (placement){{pose_mul(body.origin, pose_scaled(shape.origin, unscale)),
                                          shape.scale * unscale}});
}

typedef struct swapped_visit {
    part_visitor *visit;
    void *context;
} swapped_visit;

static bool visit_swapped(void *context, uint32_t place, uint32_t part) {
    const swapped_visit *to = context;
    return to->visit(to->context, part, place);
}

bool PILA_N(visit_near_pieces)(const pila_surface_kernels *kernels, const solid *a, const solid *b,
                               float reach, vec displacement, part_visitor *visit, void *context) {
    const float whole_way = 1;
    if (surface_of(a))
        return surface_of(b) ||
               PILA_N(visit_near_triangles)(&(surface_passage){kernels, a, b, displacement, reach},
                                            &whole_way, visit, context);
    if (surface_of(b))
        return PILA_N(visit_near_triangles)(
            &(surface_passage){kernels, b, a, vec_negate(displacement), reach}, &whole_way,
            visit_swapped, &(swapped_visit){visit, context});
    return PILA_N(visit_near_parts)(a, b, reach, displacement, visit, context);
}

typedef struct closeness {
    const solid *a, *b;
    float distance, metre;
} closeness;

static bool are_apart(void *context, uint32_t part_a, uint32_t part_b) {
    const closeness *test = context;
    standing_piece a = standing(test->a, part_a), b = standing(test->b, part_b);
    return !(PILA_N(separation_between)(&a, &b, test->metre) <= test->distance);
}

bool PILA_N(solids_within)(const pila_surface_kernels *kernels, const solid *a, const solid *b,
                           float distance, float metre) {
    return !PILA_N(visit_near_pieces)(kernels, a, b, real_max(distance, 0), vec_zero(), are_apart,
                                      &(closeness){a, b, distance, metre});
}

/* The kernels of rider_kernels.h. */
#include "collide/meeting.h"
#include "collide/segment.h"

#include "collide/rider_faces.inc"

/* Whether the edge's own triangle rises in front of the contact, wherever on the edge that is. */
INLINE mask own_face_hides(const triangle *face, vec normal) {
    mask hides = everywhere();
    UNROLL
    for (int end = 0; end < AXES - 1; end++) {
        vec rise = vec_sub(face->corners[AXES - 1], face->corners[end]);
        hides = both(hides, above(vec_dot(rise, normal), times(vec_length(rise), SMALL_LEAN)));
    }
    return hides;
}

INLINE void collide_edge_lanes(const edge_task *task, uint32_t first) {
    const pair_routines *routines = routines_for_segment(task->kind);
    rider_record rider;
    edge_record edge;
    const float *riders[LANES], *edges[LANES];
    memcpy((void *)riders, (const void *)(task->riders + first), sizeof riders);
    memcpy((void *)edges, (const void *)(task->edges + first), sizeof edges);
    gather(&rider, places_each(riders));
    gather(&edge, places_each(edges));
    convex_pair sides;
    sides.first.kind = task->kind;
    sides.first.scale = rider.scale;
    UNROLL
    for (uint32_t lane = 0; lane < LANES; lane++)
        sides.first.hulls[lane] = task->hulls[first + lane];
    shape_pair pair = {rider.box, .margin = rider.margin, .tolerance = rider.tolerance,
                       .metre = task->metre, .convex = &sides};
    set_segment(&pair, into_basis(rider.axes, edge.face.corners[0]),
                into_basis(rider.axes, edge.face.corners[edge_end(0)]), vec_length(rider.travel));

    meeting met =
        advance_to_meeting(routines, &pair, vec_negate(into_basis(rider.axes, rider.travel)));
    mask touching = unless(
        met.touching,
        both(is_set(met.separation),
             own_face_hides(&edge.face, vec_negate(from_basis(rider.axes, met.axis.normal)))));
    contact_points found;
    clear_points(&found, met.axis.normal);
    if (any(touching)) routines->collide(&pair, &met.axis, &found);
    touching =
        both(touching, below(found.separations[0],
                             real_max(rider.margin, add(met.axis.separation, rider.tolerance))));

    edge_contact contact = {.normal = vec_negate(from_basis(rider.axes, found.normal))};
    vec witness = vec_sub(
        vec_add_scaled(found.points[0], found.normal, halve(found.separations[0])), met.advance);
    contact.witness = nearest_on_line(edge.face.corners[0], edge_of(&edge.face, 0),
                                      from_basis(rider.axes, witness));
    UNROLL
    for (int i = 0; i < POINTS; i++) {
        real depth = add(halve(found.separations[i]), rider.box.radius);
        contact.cores[i] =
            from_basis(rider.axes, vec_sub_scaled(found.points[i], found.normal, depth));
        contact.separations[i] =
            real_select(touching, sub(found.separations[i], vec_dot(met.advance, found.normal)),
                        splat(FAR_APART));
    }
    scatter(places_from(task->contacts, FLOATS(edge_contact), first), &contact);
}

static void collide_edges(const edge_task *task) {
    for (uint32_t first = 0; first < task->count; first += LANES) collide_edge_lanes(task, first);
}

/* It rises most straight up its plane, if that way leads into it, and else toward a corner. One
 * that is hardly further off than the point is from the plane gives no direction. */
INLINE void find_rises(const triangle *face, const prism *sides, const contact_site *site,
                       real height, adjoining *found, uint32_t lane) {
    vec normal = vec_splat(site->normal), steepest = vec_zero();
    real lean = splat(-1.0f), noise = add(real_min(real_abs(height), splat(site->most_height)),
                                          splat(0.01f * site->most_height));
    UNROLL
    for (int i = 0; i < AXES; i++) {
        real scale = reciprocal_above(vec_length(face->corners[i]), 1e-18f);
        real own = mul(sub(vec_dot(face->corners[i], normal), noise), scale);
        steepest = vec_select(above(own, lean), vec_scale(face->corners[i], scale), steepest);
        lean = real_max(own, lean);
    }
    vec uphill = vec_sub_scaled(normal, sides->normal, vec_dot(normal, sides->normal));
    mask inward = is_set(lean);
    UNROLL
    for (int i = 0; i < AXES; i++)
        inward = unless(inward, both(below(sides->offsets[i], splat(site->most_height)),
                                     is_set(vec_dot(sides->outward[i], uphill))));
    lean = real_select(inward, vec_length(uphill), lean);
    steepest = vec_select(inward, vec_normalised(uphill), steepest);
    store(found->leans + lane, lean);
    store_columns(found->rises[0] + lane, &steepest, AXES);
}

static void find_adjoining(const surface_view *view, const triangle_batch *batch,
                           const contact_site *site, adjoining *found) {
    vec point = vec_splat(site->point);
    found->lanes = found->facing = 0;
    for (uint32_t lane = 0; lane < batch->count; lane += LANES) {
        triangle face = triangle_in_view(triangles_load(&batch->block, lane), view);
        UNROLL
        for (int i = 0; i < AXES; i++) face.corners[i] = vec_sub(face.corners[i], point);
        mask counts = below(beyond_bounds(triangle_bounds(&face), vec_zero()),
                            splat(site->most_gap + site->most_depth));
        if (!live_bits(counts, batch->count - lane)) continue;

        vec normal = vec_normalised(triangle_area(&face));
        prism sides = prism_of(&face, normal);
        mask facing = at_most(zero(), vec_dot(normal, vec_sub(vec_sub(vec_splat(site->eye), point),
                                                              face.corners[0])));
        if (view->surface->two_sided) {
            normal = vec_select(facing, normal, vec_negate(normal));
            facing = everywhere();
        }
        real height = negate(vec_dot(normal, face.corners[0]));
        counts = both(counts, both(both(below(height, splat(site->most_height)),
                                        above(height, splat(-site->most_depth))),
                                   below(beyond_prism(&sides, vec_zero()), splat(site->most_gap))));
        UNROLL
        for (int i = 0; i < AXES; i++)
            counts = both(
                counts, below(add(vec_dot(normal, vec_sub(vec_splat(site->own[i]), point)), height),
                              splat(site->most_overhang)));
        found->lanes |= live_bits(counts, batch->count - lane) << lane;
        found->facing |= mask_bits(facing) << lane;
        store_columns(found->normals[0] + lane, &normal, AXES);
        find_rises(&face, &sides, site, height, found, lane);
    }
}

const pila_rider_kernels KERNEL_UNIT(riders) = {collide_faces, collide_edges, find_adjoining};

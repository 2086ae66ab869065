/* A rider's vertices against the faces of a batch of triangles. */
#include "collide/faces.h"
#include "collide/rider_kernels.h"

/* LANES triangles, turned toward the rider if they have two sides. */
typedef struct face_lanes {
    triangle face;
    prism sides;
    bounds box;
    vec down;    /* against the normal, in the rider's axes */
    real height; /* of its centre */
    real closing, width;
    real limit;  /* of a vertex's height, to be of use; or minus infinity */
    real lowest; /* of the heights of its vertices so far */
    uint32_t live, turned;
} face_lanes;

INLINE uint32_t count_vertices(const face_task *task) {
    return task->kind == PILA_SHAPE_SPHERE     ? 1
           : task->kind == PILA_SHAPE_CAPSULE  ? 2
           : task->kind == PILA_SHAPE_BOX      ? POINTS
           : task->kind == PILA_SHAPE_CYLINDER ? 5
                                               : task->hull->vertex_count;
}

/* Those that can be lowest: of a box, the corners of its lowest face; of a cylinder, four on its
 * lower rim, and the other end of its lowest line. */
INLINE vec core_vertex(const face_task *task, const rider_record *rider, uint32_t index, vec down) {
    vec half = rider->box.half;
    real first = splat(index & 1 ? -1.0f : 1.0f);
    if (task->kind == PILA_SHAPE_HULL)
        return vec_scale(vec_splat(task->hull->vertices + HULL_RECORD * index), rider->scale);
    if (task->kind < PILA_SHAPE_BOX) return vec_scale(half, first);
#if AXES == 3
    if (task->kind == PILA_SHAPE_CYLINDER) {
        vec out = vec_scale(radial_direction(down, splat(1e-3f)), mul(half.x, first));
        real end = mul(sign_of(down.y), index == 4 ? negate(half.y) : half.y);
        return index & 2 ? (vec){negate(out.z), end, out.x} : (vec){out.x, end, out.z};
    }
    vec face = face_toward(down), u = {face.z, face.x, face.y}, v = {face.y, face.z, face.x};
    return vec_mul(
        vec_add_scaled(vec_add_scaled(face, u, first), v, splat(index & 2 ? -1.0f : 1.0f)), half);
#else
    vec face = face_toward(down);
    return vec_mul(vec_add_scaled(face, vec_left(face), first), half);
#endif
}

/* The lanes in which an edge may come within the margin: by the rider's box across the edge, and by
 * its bounding ball. */
INLINE mask edge_is_near(const rider_record *rider, const triangle *face, const prism *sides,
                         int edge) {
    vec midway = vec_scale(rider->travel, splat(0.5f));
    real across =
        add(rounded_box_support(rider->box, into_basis(rider->axes, sides->outward[edge])),
            real_abs(vec_dot(midway, sides->outward[edge])));
    vec apart = vec_sub(nearest_on_line(face->corners[edge], edge_of(face, edge), midway), midway);
    real reach = add(add(rider->extent, rider->box.radius), add(rider->margin, vec_length(midway)));
    return both(below(real_abs(beyond_side(sides, edge, midway)), add(across, rider->margin)),
                below(vec_length_squared(apart), square(reach)));
}

/* Returns whether any lane is of use. */
INLINE bool prepare_faces(face_lanes *faces, face_task *task, const rider_record *rider,
                          uint32_t lane) {
    triangle face = triangle_in_view(triangles_load(&task->batch->block, lane), task->view);
    vec normal = vec_normalised(triangle_area(&face));
    real height = negate(vec_dot(normal, face.corners[0])), rising = vec_dot(normal, rider->travel);
    vec up = into_basis(rider->axes, normal);
    real reach =
        add(real_min(vec_dot(vec_abs(up), rider->box.half), rider->extent), rider->box.radius);
    real gap = sub(real_abs(height), reach),
         approach = real_max(negate(mul(rising, sign_of(height))), zero());
    uint32_t live = live_bits(below(gap, add_product(rider->useful, approach, splat(2.0f))),
                              task->batch->count - lane);
    if (!live) return false;

    faces->sides = prism_of(&face, normal);
    faces->face = face;
    faces->live = live;
    faces->lowest = splat(INFINITY);

    mask behind = below(add(height, vec_dot(normal, rider->eye)), zero());
    real side = task->view->surface->two_sided ? real_select(behind, splat(-1.0f), one()) : one();
    faces->turned = mask_bits(below(side, zero()));
    faces->sides.normal = vec_scale(normal, side);
    faces->down = vec_scale(up, negate(side));
    faces->height = mul(height, side);
    faces->closing = real_max(negate(mul(rising, side)), zero());
    faces->box = triangle_bounds(&face);
    faces->width = triangle_width(&face);
    faces->limit = add_product(add(rider->useful, rider->box.radius), faces->closing, splat(2.0f));
    faces->limit = real_select(both(behind, is_set(side)), splat(-INFINITY), faces->limit);
    return true;
}

/* What was worked out in lanes, to be read a lane at a time. */
typedef struct vertex_lanes {
    float beyond[AXES][LANES], vertex[AXES][LANES], normal[AXES][LANES], foot[AXES][LANES];
    float separation[LANES];
    uint32_t touches, meets, deep, doubtful;
} vertex_lanes;

INLINE void store_vec(float to[AXES][LANES], vec value) {
    UNROLL
    for (int axis = 0; axis < AXES; axis++) store(to[axis], vec_at(value, axis));
}

/* A face reaches a little past its edges, so that a vertex that has sunk in is never between two.
 * Past a concave edge it is under the next face, where it can reach further. A sliver does not. */
INLINE void offer_point(face_task *task, const vertex_lanes *found, uint32_t turned, uint32_t first,
                        uint32_t lane) {
    const float margin = task->rider[FLOATS_BEFORE(rider_record, margin)];
    uint32_t flags = task->batch->block.flags[first + lane];
    face_point point = {.separation = found->separation[lane],
                        .lane = first + lane,
                        .touches = found->touches >> lane & 1,
                        .deep = found->deep >> lane & 1,
                        .doubtful = found->doubtful >> lane & 1};
    UNROLL
    for (int i = 0; i < AXES; i++) {
        float beyond = found->beyond[i][lane];
        bool concave = flags >> i & (turned ? EDGE_CONVEX : EDGE_CONCAVE),
             convex = flags >> i & (turned ? EDGE_CONCAVE : EDGE_CONVEX);
        bool outside = !concave && beyond > margin * (convex ? 0.1f * FLUSH_SHARE : FLUSH_SHARE);
        if (outside && (convex || !(flags >> i & EDGE_COLLIDES))) return;
        point.past_edge |= outside;
        point.at_edge |= beyond > -margin || found->meets >> lane & 1;
        point.vertex[i] = found->vertex[i][lane];
        point.normal[i] = found->normal[i][lane];
        point.foot[i] = found->foot[i][lane];
    }
    task->add_point(task, &point);
}

/* A vertex that will reach the plane within the step is tried where it does. */
INLINE void try_vertex(face_task *task, const rider_record *rider, face_lanes *faces,
                       uint32_t index, uint32_t lane) {
    vec own = core_vertex(task, rider, index, faces->down);
    real height = sub(faces->height, vec_dot(own, faces->down)),
         separation = sub(height, rider->box.radius);
    mask useful = below(height, faces->limit);
    faces->lowest = real_min(height, faces->lowest);
#if AXES == 3
    /* The rest of the rim of a cylinder that lies on its side rolls, and never comes down. */
    if (task->kind == PILA_SHAPE_CYLINDER && index % 4)
        useful = both(useful, above(real_abs(faces->down.y), splat(0.7f)));
#endif
    if (!(mask_bits(useful) & faces->live)) return;

    const prism *sides = &faces->sides;
    mask meets = both(above(separation, rider->tolerance), above(faces->closing, separation));
    vec vertex = from_basis(rider->axes, own);
    vec foot = vec_add_scaled(vertex, rider->travel,
                              real_select(meets, divide(separation, faces->closing), zero()));
    foot = vec_sub_scaled(foot, sides->normal, real_select(meets, rider->box.radius, height));
    real slack = real_min(rider->margin, faces->width);
    uint32_t over =
        faces->live & mask_bits(both(useful, at_most(real_max(beyond_prism(sides, foot),
                                                              beyond_bounds(faces->box, foot)),
                                                     slack)));
    if (!over) return;

    vertex_lanes found;
    UNROLL
    for (int i = 0; i < AXES; i++) store(found.beyond[i], beyond_side(sides, i, foot));
    store_vec(found.vertex, vertex);
    store_vec(found.normal, sides->normal);
    store_vec(found.foot, foot);
    store(found.separation, separation);

    found.meets = mask_bits(meets);
    found.touches = mask_bits(either(meets, below(separation, rider->margin)));
    found.deep = found.doubtful = mask_bits(below(height, times(rider->margin, -FLUSH_SHARE)));
    if (found.deep & over) {
        vec way = vec_sub(rider->eye, vertex);
        found.doubtful &= ~mask_bits(at_most(
            beyond_prism(sides,
                         vec_sub_scaled(vertex, way, divide(height, vec_dot(way, sides->normal)))),
            zero()));
    }
    while (over) {
        uint32_t own_lane = take_bit(&over);
        offer_point(task, &found, faces->turned >> own_lane & 1, lane, own_lane);
    }
}

/* The rider must reach the plane of the triangle that answers for an edge. */
INLINE void find_edges(face_task *task, const rider_record *rider, const face_lanes *faces,
                       uint32_t lane) {
    uint32_t near = faces->live & mask_bits(below(sub(faces->lowest, rider->box.radius),
                                                  add(rider->margin, faces->closing))),
             flags = 0;
    for (uint32_t rest = near; rest;) flags |= task->batch->block.flags[lane + take_bit(&rest)];
    UNROLL
    for (int edge = 0; edge < AXES; edge++)
        if (flags >> edge & EDGE_COLLIDES)
            task->edges[edge] |=
                (near & mask_bits(edge_is_near(rider, &faces->face, &faces->sides, edge))) << lane;
}

static void collide_faces(face_task *task) {
    rider_record rider;
    face_lanes faces[BLOCK / LANES];
    uint32_t groups = 0;
    UNROLL
    for (size_t i = 0; i < FLOATS(rider_record); i++) ((real *)&rider)[i] = splat(task->rider[i]);
    UNROLL
    for (int edge = 0; edge < AXES; edge++) task->edges[edge] = 0;
    for (uint32_t lane = 0; lane < task->batch->count; lane += LANES)
        groups |= (uint32_t)prepare_faces(&faces[lane / LANES], task, &rider, lane) << lane / LANES;

    for (uint32_t index = 0, count = groups ? count_vertices(task) : 0; index < count; index++) {
        for (uint32_t rest = groups; rest;) {
            uint32_t group = take_bit(&rest);
            try_vertex(task, &rider, &faces[group], index, group * LANES);
        }
    }
    while (groups) {
        uint32_t group = take_bit(&groups);
        find_edges(task, &rider, &faces[group], group * LANES);
    }
}

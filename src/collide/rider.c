/* Finding the points at which riders touch a surface. */
#include "collide/rider.h"

#include "collide/routines.h"

void PILA_N(rider_begin)(rider *own, const rider_context *context, uint32_t ground_id, uint32_t id,
                         const standing_piece *part) {
    solid ground = solid_of(context->store, ground_id);
    own->context = context;
    own->id = id;
    own->ground_id = ground_id;
    own->shape = part->part.shape;
    own->frame = transform_of_piece(part->body, &part->part);
    own->ground_axes = basis_of(ground.transform->rotation);
    own->view = PILA_N(view_of_surface)(&ground, &own->frame);
    own->point_count = own->edge_count = own->batch_count = 0;
    own->is_lone_rod = false;

    rounded_box box = own->shape.box;
    float margin = contact_margin(box, context->metre);
    own->budget = real_min(motion_budget(box, box, context->metre), margin);
    own->record = (rider_record){
        basis_of(rotor_mul(rotor_inverse(ground.transform->rotation), own->frame.rotation)),
        box,
        own->shape.scale,
        .margin = margin,
        .tolerance = tolerance_for(least_extent(box), context->metre),
        .useful = margin + own->budget,
        .extent = core_reach(&own->shape)};
}

/* A full list is cut down to the points that its patches would keep. */
static void add_point(rider *own, rider_point point) {
    if (own->point_count == RIDER_POINTS) {
        patch patches[MAX_PATCHES];
        uint32_t count = PILA_N(rider_patches)(own, patches);
        own->point_count = 0;
        for (uint32_t i = 0; i < count; i++)
            for (uint32_t k = 0; k < patches[i].count; k++) {
                own->points[own->point_count] = patches[i].points[k];
                own->points[own->point_count++].normal = patches[i].normal;
            }
    }
    own->points[own->point_count++] = point;
}

/* ---- Edges ---- */

static void add_edge_contact(rider *own, const rider_edge *edge, edge_contact *contact) {
    if (!point_in_use(contact->separations[0]) || !PILA_N(edge_contact_is_real)(own, edge, contact))
        return;
    for (int i = 0; i < POINTS && point_in_use(contact->separations[i]); i++)
        add_point(own, (rider_point){contact->cores[i], contact->normal, contact->separations[i],
                                     edge->place, i == 0});
}

/* The edges of those riders that one routine serves. */
static void collide_edges(rider *riders, uint32_t count, int kind) {
    enum { MOST = 2 * BLOCK };
    const float *records[MOST], *edges[MOST];
    const pila_hull *hulls[MOST];
    rider *owners[MOST];
    edge_contact contacts[MOST];
    for (rider *next = riders; next < riders + count;) {
        edge_task task = {kind,  0,     riders->context->metre, records,
                          edges, hulls, (float *)contacts};
        for (; next < riders + count && task.count + next->edge_count <= MOST; next++) {
            if (side_kind(next->shape.kind) != kind) continue;
            for (uint32_t i = 0; i < next->edge_count; i++, task.count++) {
                owners[task.count] = next;
                records[task.count] = (const float *)&next->record;
                edges[task.count] = (const float *)&next->edges[i].record;
                hulls[task.count] = next->shape.hull;
            }
            next->edge_count = 0;
        }
        for (uint32_t i = task.count; i % BLOCK; i++) {
            records[i] = records[task.count - 1];
            edges[i] = edges[task.count - 1];
            hulls[i] = hulls[task.count - 1];
        }
        const uint32_t listed = task.count;
        riders->context->riders->collide_edges(&task);
        for (uint32_t i = 0; i < listed; i++)
            add_edge_contact(owners[i], (const rider_edge *)edges[i], &contacts[i]);
    }
}

void PILA_N(riders_finish)(rider *riders, uint32_t count) {
    uint32_t kinds = 0;
    for (uint32_t i = 0; i < count; i++)
        if (riders[i].edge_count) kinds |= 1u << side_kind(riders[i].shape.kind);
    while (kinds) collide_edges(riders, count, (int)take_bit(&kinds));
}

static void add_edge(rider *own, const triangle_batch *batch, uint32_t lane, int index) {
    if (own->edge_count == RIDER_EDGES) PILA_N(riders_finish)(own, 1);
    triangle face = triangle_in_view(triangles_load(&batch->block, lane), &own->view);
    rider_edge *edge = &own->edges[own->edge_count++];
    *edge = (rider_edge){.place = batch->places[lane],
                         .at_rim = batch->block.flags[lane] & TRIANGLE_AT_RIM};
    for (int i = 0; i < AXES; i++) edge->record.face.corners[i] = face.corners[(index + i) % AXES];
}

/* ---- Faces ---- */

typedef struct face_search {
    triangle_search search;
    face_task task;
    rider *own;
    uint32_t batches;
    vec spine; /* of a rod, from its centre to one end, while the search keeps close to it */
} face_search;

static void add_face_point(face_task *task, const face_point *point) {
    rider *own = ((face_search *)((char *)task - offsetof(face_search, task)))->own;
    bool needs_look = point->doubtful || (task->batch->block.flags[point->lane] & TRIANGLE_AT_RIM &&
                                          (point->at_edge || point->deep));
    if (!needs_look || PILA_N(face_point_is_real)(own, point, task->batch))
        add_point(own, (rider_point){vec_splat(point->vertex), vec_splat(point->normal),
                                     point->separation, task->batch->places[point->lane],
                                     point->touches});
}

static bool pierces(vec spine, const triangle_batch *batch, const rider *own) {
    for (uint32_t lane = 0; lane < batch->count; lane++) {
        triangle face = triangle_in_view(triangles_load(&batch->block, lane), &own->view);
        vec area = triangle_area(&face);
        float depth = vec_dot(face.corners[0], area), rise = vec_dot(spine, area);
        if (!(real_abs(depth) < real_abs(rise))) continue;
        prism sides = prism_of(&face, vec_normalised(area));
        if (beyond_prism(&sides, vec_scale(spine, depth / rise)) < own->record.margin) return true;
    }
    return false;
}

static bool collide_batch(triangle_search *search, const triangle_batch *batch) {
    face_search *faces = (face_search *)search;
    rider *own = faces->own;
    if (search->slab_count && pierces(faces->spine, batch, own)) return false;
    if (faces->batches < KEPT_BATCHES) own->batches[faces->batches] = *batch;
    faces->batches++;
    faces->task.batch = batch;
    own->context->riders->collide_faces(&faces->task);
    for (int edge = 0; edge < AXES; edge++) {
        for (uint32_t lanes = faces->task.edges[edge]; lanes;) {
            uint32_t lane = take_bit(&lanes);
            if (batch->block.flags[lane] >> edge & EDGE_COLLIDES) add_edge(own, batch, lane, edge);
        }
    }
    return true;
}

/* A vertex is held up by the triangle over it, which is as far from it as it is deep. While a rod's
 * spine is clear of the surface, that is no further than the rod is thick. */
static void keep_close_to_rod(face_search *faces) {
    const rider_record *record = &faces->own->record;
    float length = vec_max_component(record->box.half);
    if (!faces->own->is_lone_rod || vec_length_squared(record->eye) > 0) return;
    for (int axis = 0; axis < AXES; axis++)
        if (vec_at(record->box.half, axis) == length)
            faces->spine = vec_scale(basis_axis(record->axes, axis), length);
    narrow_to_box(&faces->search, record->box, record->axes, record->travel,
                  real_max(record->useful, rod_thickness(record->box)));
}

void PILA_N(rider_search)(rider *own) {
    const rider_record *record = &own->record;
    face_search faces = {{own->view, .visit = collide_batch},
                         {(const float *)record, own->shape.kind, own->shape.hull, &own->view,
                          .add_point = add_face_point},
                         .own = own};
    aim_search(&faces.search, vec_zero(), half_sizes_around(record->box, record->axes),
               record->travel, record->useful);
    narrow_to_ball(&faces.search, record->extent + record->box.radius + record->useful,
                   record->travel);
    keep_close_to_rod(&faces);
    while (!own->context->surfaces->search(&faces.search))
        faces.search.slab_count = faces.batches = own->point_count = own->edge_count = 0;
    own->batch_count = faces.batches <= KEPT_BATCHES ? faces.batches : 0;
}

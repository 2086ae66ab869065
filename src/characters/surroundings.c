/* Finding the obstacles around a capsule, and moving it up to them. */
#include "characters/surroundings.h"

#include "lanes/columns.h"

/* One move of the capsule, or with no travel a look around it. */
typedef struct capsule_move {
    const surroundings *around;
    vec position, travel;
    bool moves;
    touch_visitor *visit;
    void *context; /* if it moves, the first touch so far */
} capsule_move;

static void meet_batch(const capsule_move *move, const near_batch *near) {
    basis axes = near->axes;
    const surroundings *around = move->around;
    const vec given[3] = {into_basis(axes, move->position), into_basis(axes, around->half_axis),
                          into_basis(axes, move->travel)};
    capsule_task task;
    memcpy(task.centre, &given[0], sizeof task.centre);
    memcpy(task.half_axis, &given[1], sizeof task.half_axis);
    memcpy(task.travel, &given[2], sizeof task.travel);
    task.radius = around->capsule.shape.radius;
    task.skin = around->skin;
    task.deepest = around->deepest;
    task.moves = move->moves;
    task.limit = move->moves ? ((const touch *)move->context)->time : 0;
    around->world->kernels->capsule->meet_triangles(&task, &near->batch);
    while (task.lanes) {
        uint32_t lane = take_bit(&task.lanes);
        vec normal, point;
        load_columns(&normal, task.normals[0] + lane, AXES);
        load_columns(&point, task.points[0] + lane, AXES);
        move->visit(move->context, &(touch){near->id, near->batch.places[lane], task.times[lane],
                                            task.gaps[lane], from_basis(axes, normal),
                                            from_basis(axes, point), !near->batch.two_sided});
    }
}

/* The end of its axis that the normal leaves from, or for a normal across it, the nearest place. */
static vec point_on_axis(vec half_axis, vec normal, vec toward) {
    float tilt = vec_dot(half_axis, normal);
    if (square(tilt) > 1e-6f * vec_length_squared(half_axis))
        return vec_scale(half_axis, -sign_of(tilt));
    return nearest_on_line(vec_negate(half_axis), vec_scale(half_axis, 2), toward);
}

static bool is_face_normal(const convex *shape, vec normal) {
    float cosine = shape->hull ? 0 : vec_max_component(vec_abs(normal));
    for (uint32_t face = 0; shape->hull && face < shape->hull->face_count; face++)
        cosine =
            real_max(vec_dot(vec_splat(shape->hull->planes + HULL_RECORD * face), normal), cosine);
    return cosine > FACE_COSINE;
}

static void meet_piece(const capsule_move *move, near_piece near) {
    const surroundings *around = move->around;
    solid whole = solid_of(around->filter.store, near.id);
    body_transform at = around->capsule;
    standing_piece obstacle = standing(&whole, near.part),
                   own = standing(&(solid){&at, .kind = PILA_SHAPE_CAPSULE}, 0);
    body_transform other = transform_of_piece(obstacle.body, &obstacle.part);
    separating_axis axis;
    float time = 0;
    bool hits = true, active = move->moves;
    int round = 0;
    do {
        at.remainder = vec_add_scaled(move->position, move->travel, time);
        axis = PILA_N(axis_between)(&obstacle, &own, around->world->metre);
        active = approach_obstacle(
            active, axis,
            is_face_normal(&obstacle.part.shape, into_basis(basis_of(other.rotation), axis.normal)),
            move->travel, around->skin, &time, &hits);
    } while (active && ++round < CAPSULE_ROUNDS);
    if (move->moves ? !hits : axis.separation >= 2 * around->skin) return;

    vec point = vec_add(at.remainder,
                        point_on_axis(around->half_axis, axis.normal, offset_between(&at, &other)));
    move->visit(move->context,
                &(touch){near.id, near.part, time, axis.separation, axis.normal,
                         vec_sub_scaled(point, axis.normal, at.shape.radius + axis.separation),
                         false});
}

/* ---- Searching the trees ---- */

/* What it finds is kept, or if there is a move, met at once. */
typedef struct obstacle_search {
    triangle_search search;
    const surroundings *around;
    surroundings *keeper;
    const capsule_move *move;
    body_transform box; /* before the move's travel */
    vec travel;
    uint32_t id;
    basis axes;
} obstacle_search;

static bool take_batch(triangle_search *search, const triangle_batch *batch) {
    const obstacle_search *own = (obstacle_search *)search;
    if (!own->move && own->keeper->batch_count == NEAR_BATCHES) return false;
    near_batch passing,
        *near = own->move ? &passing : &own->keeper->batches[own->keeper->batch_count++];
    own->around->world->kernels->capsule->prepare(&near->batch, &search->view, batch);
    near->axes = own->axes;
    near->id = own->id;
    if (own->move) meet_batch(own->move, near);
    return true;
}

static bool take_piece(void *context, uint32_t part, uint32_t of_box) {
    const obstacle_search *own = context;
    (void)of_box;
    if (own->move) {
        meet_piece(own->move, (near_piece){own->id, part});
        return true;
    }
    if (own->keeper->piece_count == NEAR_PIECES) return false;
    own->keeper->pieces[own->keeper->piece_count++] = (near_piece){own->id, part};
    return true;
}

static bool search_body(void *context, uint32_t id) {
    obstacle_search *own = context;
    const surroundings *around = own->around;
    if (!pila_body_filter_passes(&around->filter, id)) return true;
    solid whole = solid_of(around->filter.store, own->id = id);
    if (!surface_of(&whole))
        return PILA_N(visit_near_parts)(
            &whole, &(solid){&own->box, PILA_SHAPE_BOX, NULL, around->filter.filter}, 0,
            own->travel, take_piece, own);

    own->axes = basis_of(whole.transform->rotation);
    own->search.view = PILA_N(view_of_surface)(&whole, &around->capsule);
    aim_search(&own->search, into_basis(own->axes, own->box.remainder),
               into_basis(basis_abs(own->axes), own->box.shape.half),
               into_basis(own->axes, own->travel), 0);
    return around->world->kernels->surfaces->search(&own->search);
}

/* False if there were too many to keep. */
static bool search_trees(obstacle_search *own, bounds box) {
    const pila_world *world = own->around->world;
    vec start = own->around->capsule.position, middle = vec_lerp(box.lower, box.upper, 0.5f);
    own->search.visit = take_batch;
    own->box =
        (body_transform){start, middle, rotor_identity(), .shape.half = vec_sub(box.upper, middle)};
    box = bounds_swept((bounds){vec_add(start, box.lower), vec_add(start, box.upper)}, own->travel);
    for (int type = 0; type < BODY_TYPES; type++)
        if (world->state.broad.trees[type].root != NONE &&
            !world->kernels->broad->query(&world->state.broad.trees[type], (const float *)&box,
                                          search_body, own))
            return false;
    return true;
}

void PILA_N(surroundings_gather)(surroundings *around, bounds region) {
    around->batch_count = around->piece_count = 0;
    around->region = search_trees(&(obstacle_search){.around = around, .keeper = around}, region)
                         ? region
                         : bounds_empty();
}

static void meet_all(const capsule_move *move) {
    const surroundings *around = move->around;
    bounds box = capsule_bounds(around, move->position);
    if (!bounds_contain(around->region, bounds_swept(box, move->travel))) {
        search_trees(&(obstacle_search){.around = around, .move = move, .travel = move->travel},
                     box);
        return;
    }
    for (const near_batch *near = around->batches; near < around->batches + around->batch_count;
         near++)
        meet_batch(move, near);
    for (uint32_t i = 0; i < around->piece_count; i++) meet_piece(move, around->pieces[i]);
}

static void keep_first(void *context, const touch *found) {
    touch *first = context;
    if (first->id == NONE || found->time < first->time ||
        (found->time == first->time && touch_is_closer(found, first)))
        *first = *found;
}

touch PILA_N(first_touch)(const surroundings *around, vec position, vec travel) {
    touch first = {.id = NONE, .time = 1};
    meet_all(&(capsule_move){around, position, travel, true, keep_first, &first});
    return first;
}

void PILA_N(visit_touches)(const surroundings *around, vec position, touch_visitor *visit,
                           void *context) {
    meet_all(&(capsule_move){around, position, vec_zero(), false, visit, context});
}

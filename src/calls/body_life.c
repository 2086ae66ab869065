/* Creating and destroying bodies. */
#include "calls/build.h"
#include "calls/membership.h"
#include "world/state.h"

body_def PILA_N(body_def_default)(void) {
    body_def def = {
        .shape = PILA_N(shape_describe)(PILA_SHAPE_BOX, (rounded_box){.half = vec_all(0.5f)}),
        .rotation = rotation_out(rotor_identity()),
        .density = 1000,
        .friction = 0.6f,
        .scale = vec_out(vec_all(1)),
        .cookie = PILA_COOKIE,
        .gravity_scale = 1,
        .filter = {1, UINT64_MAX},
        .can_sleep = true,
        .enabled = true};
    moments usual = {0};
    set_gyroscopic(&usual, true);
    describe_gyroscopic(&def, usual);
    return def;
}

typedef struct checked_body {
    body_transform transform;
    body_build build;
} checked_body;

bool PILA_N(check_traits)(world_call *on, const body_def *def, body_build *build) {
    return check_type(on, def->type) && PILA_N(check_build)(on, def, build) &&
           check_material(on, def->friction, def->restitution) &&
           check_group(on, "group", def->group) &&
           check_vec(on, "scale", def->scale, PILA_MAX_FACTOR) &&
           check_factor(on, "linear_damping", def->linear_damping) &&
           check_factor(on, "angular_damping", def->angular_damping) &&
           pila_check_signed(&on->call, "gravity_scale", def->gravity_scale, PILA_MAX_FACTOR) &&
           pila_check_bits(&on->call, "locks", def->locks, KNOWN_LOCKS) &&
           check_reports(on, def->reports);
}

static bool check_def(world_call *on, const body_def *def, checked_body *body) {
    body->transform = (body_transform){.position = vec_in(def->position)};
    return pila_check_cookie(&on->call, "cookie", def->cookie) &&
           PILA_N(check_traits)(on, def, &body->build) &&
           check_position(on, "position", def->position) &&
           check_rotation(&on->call, "rotation", def->rotation, &body->transform.rotation) &&
           check_velocity(on, "linear_velocity", def->linear_velocity, "angular_velocity",
                          def->angular_velocity);
}

void PILA_N(write_body)(const world_call *on, const body_def *def, const body_build *build,
                        const body_transform *transform) {
    pila_world *world = on->world;
    pila_graph *graph = graph_of(on);
    uint32_t id = on->id;
    pila_body_info *info = info_of(on);
    *info = (pila_body_info){.generation = pila_handle_next_generation(&world->generations, id),
                             .flags = info->flags | BODY_LIVE,
                             .type = (uint8_t)def->type};
    pila_info_set(info, BODY_SENSOR, def->sensor);
    pila_info_set(info, BODY_CAN_SLEEP, def->can_sleep);
    *details_of(on) =
        (pila_details){.user = def->user, .group = def->group, .density = def->density};
    *collider_of(world, id) = (collider){.transform = *transform};
    pila_graph_toggle_hash(graph, id);
    *displacement_of(world, id) = (displacement_record){0};
    ((bounds_record *)graph->store.bounds.at)[id] = (bounds_record){.padded = {0}};

    body_columns columns = {.still_steps = LONG_STILL,
                            .transform = *transform,
                            .linear_damping = def->linear_damping,
                            .angular_damping = def->angular_damping,
                            .gravity_scale = def->gravity_scale,
                            .locks = (float)def->locks};
    set_gyroscopic(&columns.moments, is_gyroscopic(def));
    pila_store_add_row(&graph->store, &graph->tiles.at[STILL_TILE].rows, id);
    columns_write(world, id, 0, &columns, FLOATS(body_columns));
    PILA_N(write_build)(on, build);
    write_material(on, def->friction, def->restitution);
    write_reports(on, def->reports);
    write_filter(on, def->filter, def->family);
}

static void add_body(world_call *on, const body_def *def, checked_body *body) {
    body->transform.shape = body->build.shape.box;
    transform_reframe(&body->transform, body->build.shape.frame);
    on->id = pila_world_add_id(on->world);
    PILA_N(write_body)(on, def, &body->build, &body->transform);
    if (def->type != PILA_BODY_STATIC)
        write_velocity(on->world, on->id,
                       storable_velocity(on, (motion){vec_in(def->linear_velocity),
                                                      spin_in(def->angular_velocity)}));
    if (def->enabled) enter_broad_phase(on);
    take_slot(on, drawn_group(on),
              &(slot){.path = path_at_rest(&body->transform),
                      .scale = vec_in(def->scale),
                      .origin = drawn_origin(on)});
}

static bool check_room(world_call *on, size_t count) {
    return count <= PILA_MAX_BODIES - pila_state_bodies(&on->world->state) ||
           pila_fail(&on->call, PILA_ERROR_LIMIT, "count of bodies would pass the limit of %d",
                     PILA_MAX_BODIES);
}

static bool create_body(world_call *on, const body_def *def) {
    checked_body body;
    if (!check_def(on, def, &body) ||
        !pila_check_memory(&on->call,
                           pila_world_reserve_bodies(on->world, 1) &&
                               reserve_build(on, &body.build) && reserve_proxy(on, def->type) &&
                               reserve_slot(on, def->enabled ? def->group : PILA_GROUP_NONE)))
        return false;
    add_body(on, def, &body);
    return true;
}

bool PILA_N(create_anchor)(world_call *on) {
    body_def def = PILA_N(body_def_default)();
    def.type = PILA_BODY_STATIC;
    def.shape =
        PILA_N(shape_describe)(PILA_SHAPE_SPHERE, (rounded_box){.radius = on->world->metre});
    def.enabled = false;
    if (!create_body(on, &def)) return false;
    joints_of(on)->anchor = on->id;
    return true;
}

static void destroy_body(const world_call *on) {
    pila_graph *graph = graph_of(on);
    for (pila_edge edge = pila_joints_of(joints_of(on), on->id);
         pila_edges_next(&joints_of(on)->edges, &edge);)
        destroy_joint(on->world, edge.index);
    give_up_slot(on, drawn_group(on));
    if (pila_info_has(info_of(on), BODY_ENABLED)) leave_broad_phase(on);

    write_reports(on, 0);
    if (extra_of(on->world, on->id))
        pila_extras_free(&graph->store.extras, (uint32_t)collider_of(on->world, on->id)->extra);
    pila_graph_toggle_hash(graph, on->id);
    pila_store_remove_row(&graph->store, &pila_graph_tile_of(graph, on->id)->rows, on->id);
    pila_store_free_id(&graph->store, on->id);
}

pila_status PILA_N(body_create)(public_world *world, const body_def *def, pila_body *body) {
    world_call on;
    if (begin_world(&on, __func__, world) && check_pointer(&on, "def", def) &&
        check_pointer(&on, "body", body) && check_room(&on, 1) && create_body(&on, def))
        *body = pila_handle_of(on.world, on.id);
    return end(&on);
}

static bool check_defs(world_call *on, const body_def *defs, size_t count) {
    checked_body body;
    on->call.list = "defs";
    for (on->call.item = 0; on->call.item < count; on->call.item++)
        if (!check_def(on, &defs[on->call.item], &body)) return false;
    on->call.list = NULL;
    return true;
}

/* Each new body is the last row of the still tile, so walking that backward finds them. After a
 * failure they are destroyed in that order, so ids and slots are later given out as if the call had
 * not been made. */
static void create_bodies(world_call *on, const body_def *defs, size_t count, pila_body *bodies) {
    pila_graph *graph = graph_of(on);
    size_t made = 0;
    while (made < count && create_body(on, &defs[made])) made++;
    bool undo = made < count;
    uint32_t row;
    for (pila_block_list rest = graph->tiles.at[STILL_TILE].rows;
         made-- > 0 && pila_block_list_walk(&graph->store.blocks, &rest, &row);) {
        on->id = graph->store.row_ids.at[row];
        if (undo)
            destroy_body(on);
        else if (bodies)
            bodies[made] = pila_handle_of(on->world, on->id);
    }
}

pila_status PILA_N(body_create_many)(public_world *world, const body_def *defs, size_t count,
                                     pila_body *bodies) {
    world_call on;
    if (begin_world(&on, __func__, world) && pila_check_array(&on.call, "defs", defs, count) &&
        check_room(&on, count) && check_defs(&on, defs, count))
        create_bodies(&on, defs, count, bodies);
    return end(&on);
}

pila_status PILA_N(body_destroy)(public_world *world, pila_body body) {
    world_call on;
    if (begin_body(&on, __func__, world, body)) destroy_body(&on);
    return end(&on);
}

static bool check_distinct(world_call *on, const pila_body *bodies, size_t count) {
    pila_call *call = &on->call;
    call->list = "bodies";
    for (call->item = 0;
         call->item < count && pila_check_handle(call, on->world, "id", bodies[call->item]);
         call->item++) {
        pila_body_info *info = pila_world_info(on->world, pila_handle_id(bodies[call->item]));
        if (pila_info_has(info, BODY_MARKED) &&
            !pila_fail(call, PILA_ERROR_HANDLE, "id is given twice"))
            break;
        pila_info_set(info, BODY_MARKED, true);
    }
    for (size_t i = 0; i < call->item; i++)
        pila_info_set(pila_world_info(on->world, pila_handle_id(bodies[i])), BODY_MARKED, false);
    return call->status == PILA_OK;
}

pila_status PILA_N(body_destroy_many)(public_world *world, const pila_body *bodies, size_t count) {
    world_call on;
    if (begin_world(&on, __func__, world) && pila_check_array(&on.call, "bodies", bodies, count) &&
        check_distinct(&on, bodies, count)) {
        for (size_t i = 0; i < count; i++) {
            on.id = pila_handle_id(bodies[i]);
            destroy_body(&on);
        }
    }
    return end(&on);
}

bool PILA_N(body_exists)(const public_world *world, pila_body body) {
    return world && pila_handle_is_live(&world->core, body);
}

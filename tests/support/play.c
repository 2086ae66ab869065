/* One function for each kind of call. Each reads one argument a statement, since C leaves the order
 * of a call's arguments open. */
#include "support/play.h"

#include "support/digest.h"

enum { GROUPS = 3, MAX_BATCH = 24 };

static uint32_t read_group(script *bytes) {
    unsigned group = read_below(bytes, GROUPS + 1);
    return group == GROUPS ? PILA_GROUP_NONE : group * group * 100;
}

static pila_body_type read_type(script *bytes) {
    unsigned type = read_below(bytes, 8);
    return type < 6 ? PILA_BODY_DYNAMIC : (pila_body_type)(type - 5);
}

static pila_body read_body(const player *self, script *bytes) {
    unsigned first = read_below(bytes, CAST_SIZE);
    for (unsigned i = 0; i < 8; i++) {
        pila_body body = self->cast.bodies[(first + i) % CAST_SIZE];
        if (PILA(body_exists)(self->world, body)) return body;
    }
    return self->cast.bodies[first];
}

static void read_rare_fields(body_def *def, script *bytes) {
    switch (read_below(bytes, 32)) {
    case 1: def->density = read_number(bytes, 1, 65537); break;
    case 2: def->mass = read_number(bytes, 1, 257); break;
    case 3: def->inertia = read_spin(bytes, 64, 320); break;
    case 4: def->friction = read_number(bytes, 0, 2); break;
    case 5: def->restitution = read_number(bytes, 0, 1); break;
    case 6: def->linear_velocity = read_vec(bytes, -128, 128); break;
    case 7: def->angular_velocity = read_spin(bytes, -64, 64); break;
    case 8: def->filter = read_filter(bytes); break;
    case 9: def->locks = read_below(bytes, 64) & ALL_LOCKS; break;
    case 10: def->sensor = true; break;
    case 11: def->can_sleep = false; break;
    case 12: def->enabled = false; break;
    default: break;
    }
}

static body_def read_def(script *bytes) {
    body_def def = PILA(body_def_default)();
    def.type = read_type(bytes);
    def.shape = read_shape(bytes);
    def.position = read_vec(bytes, DIMENSIONS == 3 ? -4 : -8, DIMENSIONS == 3 ? 4 : 8);
    def.rotation = read_rotation(bytes);
    def.group = read_group(bytes);
    def.reports = read_below(bytes, 8);
    read_rare_fields(&def, bytes);
    read_rare_fields(&def, bytes);
    return def;
}

static body_def floor_def(void) {
    body_def def = PILA(body_def_default)();
    def.type = PILA_BODY_STATIC;
    def.shape = api_box(pack_vec(xyz(64, 1, 64)));
    def.position.y = DIMENSIONS == 3 ? -5 : -9;
    return def;
}

/* Creates bodies in the empty entries of the cast. The first entry is kept for a floor. */
static pila_status create(player *self, script *bytes) {
    body_def defs[MAX_BATCH];
    pila_body made[MAX_BATCH];
    size_t count = 0, wanted = read_one_in(bytes, 4) ? read_below(bytes, MAX_BATCH + 1) : 1;
    for (size_t place = 0; place < CAST_SIZE && count < wanted; place++) {
        if (PILA(body_exists)(self->world, self->cast.bodies[place])) continue;
        defs[count] = place ? read_def(bytes) : floor_def();
        defs[count++].user = place + 1;
    }
    pila_status status = count == 1 ? PILA(body_create)(self->world, defs, made)
                                    : PILA(body_create_many)(self->world, defs, count, made);
    for (size_t i = 0; i < count && !status; i++) self->cast.bodies[defs[i].user - 1] = made[i];
    return status;
}

static pila_status destroy(player *self, script *bytes) {
    pila_body bodies[6];
    size_t count = 1 + read_below(bytes, COUNT_OF(bodies));
    for (size_t i = 0; i < count; i++) bodies[i] = read_body(self, bytes);
    return count == 1 ? PILA(body_destroy)(self->world, bodies[0])
                      : PILA(body_destroy_many)(self->world, bodies, count);
}

static pila_status after_frame(player *self, pila_status status) {
    self->digest += digest_events(self->world, self->digested_step);
    self->digested_step = stats_of(self->world).steps;
    return status;
}

static pila_status step(player *self, script *bytes) {
    (void)bytes;
    return after_frame(self, PILA(world_step)(self->world));
}

static pila_status advance(player *self, script *bytes) {
    if (self->never_advances) return step(self, bytes);
    pila_frame frame;
    double seconds = read_number(bytes, 0, 0.125f);
    pila_status status =
        PILA(world_advance)(self->world, self->frame_unfinished ? 0 : seconds, &frame);
    self->frame_unfinished = status == PILA_ERROR_MEMORY;
    return after_frame(self, status);
}

static pila_status move(player *self, script *bytes) {
    any_world *world = self->world;
    pila_body body = read_body(self, bytes);
    unsigned kind = read_below(bytes, 9);
    api_vec place = read_vec(bytes, -4, 4);
    if (kind < 2)
        return (kind ? PILA(body_teleport) : PILA(body_set_target))(world, body, place,
                                                                    read_rotation(bytes));
    switch (kind) {
    case 2: return PILA(body_set_velocity)(world, body, place, read_spin(bytes, -8, 8));
    case 3: return PILA(body_set_force)(world, body, place, read_spin(bytes, -256, 256));
    case 4: return PILA(body_apply_impulse)(world, body, read_vec(bytes, -4096, 4096));
    case 5: return PILA(body_apply_impulse_at)(world, body, read_vec(bytes, -512, 512), place);
    case 6: return PILA(body_apply_angular_impulse)(world, body, read_spin(bytes, -512, 512));
    case 7: return PILA(body_wake)(world, body);
    default: return PILA(body_sleep)(world, body);
    }
}

static pila_status change(player *self, script *bytes) {
    any_world *world = self->world;
    pila_body body = read_body(self, bytes);
    unsigned kind = read_below(bytes, 13);
    float number = read_number(bytes, 0, 2);
    switch (kind) {
    case 0: return PILA(body_set_type)(world, body, (pila_body_type)read_below(bytes, 3));
    case 1: return PILA(body_set_shape)(world, body, read_shape(bytes));
    case 2: return PILA(body_set_material)(world, body, number, read_number(bytes, 0, 1));
    case 3: return PILA(body_set_mass)(world, body, number, read_spin(bytes, 0.25f, 1.25f));
    case 4: return PILA(body_set_mass)(world, body, read_number(bytes, 0, 65536), pack_spin(ZERO));
    case 5: return PILA(body_set_damping)(world, body, number, read_number(bytes, 0, 8));
    case 6: return PILA(body_set_gravity_scale)(world, body, number);
    case 7: return PILA(body_set_locks)(world, body, read_below(bytes, 64) & ALL_LOCKS);
    case 8: return PILA(body_set_filter)(world, body, read_filter(bytes));
    case 9: return PILA(body_set_reports)(world, body, read_below(bytes, 8));
    case 10: return PILA(body_set_enabled)(world, body, !read_one_in(bytes, 3));
    case 11: return PILA(body_set_can_sleep)(world, body, !read_one_in(bytes, 3));
    default:
        if (read_one_in(bytes, 2)) return PILA(body_set_group)(world, body, read_group(bytes));
        return PILA(body_set_scale)(world, body, read_vec(bytes, -2, 2));
    }
}

static pila_status change_world(player *self, script *bytes) {
    pila_settings settings = settings_of(self->world);
    switch (read_below(bytes, 16)) {
    case 0: return PILA(world_set_gravity)(self->world, read_vec(bytes, -16, 4));
    case 1: return PILA(world_shift_origin)(self->world, read_vec(bytes, -1, 1));
    case 2: settings.step_seconds = read_number(bytes, 0x1p-8f, 0x9p-8f); break;
    case 3: settings.substeps = 1 + (int)read_below(bytes, 6); break;
    case 4: settings.iterations = 1 + (int)read_below(bytes, 3); break;
    case 5: settings.solver = read_one_in(bytes, 4) ? PILA_SOLVER_PLAIN : PILA_SOLVER_SOFT; break;
    case 6: settings.sleep = !read_one_in(bytes, 4); break;
    case 7: settings.contact_hertz = read_number(bytes, 0, 64); break;
    case 8: settings.contact_damping_ratio = read_number(bytes, 0, 16); break;
    case 9: settings.max_push_speed = read_number(bytes, 0, 8); break;
    case 10: settings.min_bounce_speed = settings.min_hit_speed = read_number(bytes, 0, 2); break;
    case 11: settings.sleep_speed = read_number(bytes, 0, 2); break;
    case 12: settings.sleep_seconds = read_number(bytes, 0, 0.125f); break;
    case 13: settings.max_speed = read_number(bytes, 0, 256); break;
    case 14: settings.max_spin = read_number(bytes, 0, 256); break;
    default: settings.max_contacts = bytes->hostility ? read_below(bytes, 256) : 0; break;
    }
    return PILA(world_set_settings)(self->world, &settings);
}

static pila_status roll_back(player *self, script *bytes) {
    if (self->never_restores) return PILA_OK;
    bool captures = !read_one_in(bytes, 3);
    pila_status status = captures ? PILA(world_capture)(self->world, &self->snapshot)
                                  : PILA(world_restore)(self->world, self->snapshot);
    if (status) return status;
    if (captures) self->captured_cast = self->cast;
    self->cast = self->captured_cast;
    self->digested_step = stats_of(self->world).steps;
    return PILA_OK;
}

static pila_status cast_ray(player *self, script *bytes) {
    PILA(ray) ray = {.origin = read_vec(bytes, -8, 8)};
    ray.translation = read_vec(bytes, -16, 16);
    PILA(ray_hit) hit;
    pila_status status =
        read_one_in(bytes, 2)
            ? PILA(world_cast_ray)(self->world, ray, NULL, &hit)
            : api_cast_ball(self->world, ray, read_number(bytes, 0.125f, 1.125f), NULL, &hit);
    if (!status) self->digest += digest_ray_hit(self->world, &hit);
    return status;
}

static pila_status list_bodies(player *self, script *bytes) {
    pila_body bodies[CAST_SIZE];
    pila_body_list list = {.bodies = bodies, .capacity = CAST_SIZE};
    unsigned kind = read_below(bytes, 3);
    PILA(pose) pose = {.position = read_vec(bytes, -4, 0)};
    pose.rotation = read_rotation(bytes);
    pila_status status =
        kind == 0   ? PILA(world_list_awake)(self->world, &list)
        : kind == 1 ? PILA(world_overlap_shape)(self->world, read_shape(bytes), pose, NULL, &list)
                    : PILA(world_overlap_box)(self->world, pose.position, read_vec(bytes, 0, 4),
                                              NULL, &list);
    if (!status) self->digest += digest_list(self->world, &list);
    return status;
}

static pila_status read_contacts(player *self, script *bytes) {
    any_contact contacts[CAST_SIZE];
    size_t count = 0;
    pila_status status =
        PILA(body_get_contacts)(self->world, read_body(self, bytes), contacts, CAST_SIZE, &count);
    for (size_t i = 0; i < count && !status; i++)
        self->digest += digest_contact(self->world, &contacts[i]);
    return status;
}

static pila_status draw(player *self, script *bytes) {
    float matrices[CAST_SIZE][16];
    pila_instance_buffer buffer = {.data = matrices, .capacity = CAST_SIZE};
    uint32_t group = read_group(bytes);
    pila_status status =
        PILA(world_write_instances)(self->world, group, read_number(bytes, 0, 1), &buffer);
    if (!status) self->digest += digest_floats(matrices, buffer.count * sizeof matrices[0]);
    return status;
}

pila_status play_call(player *self, script *bytes) {
    /* A call is listed more often to make it more likely. */
    static pila_status (*const calls[])(player *, script *) = {
        step,   step,   step,         step,      step,     advance,     advance,       create,
        create, create, create,       destroy,   move,     move,        move,          change,
        change, change, change_world, roll_back, cast_ray, list_bodies, read_contacts, draw};
    pila_status status = calls[read_below(bytes, COUNT_OF(calls))](self, bytes);
    assert_valid(self->world);
    return status;
}

void play_calls(player *self, script *bytes, int count) {
    for (int i = 0; i < count; i++) self->digest += play_call(self, bytes);
}

void assert_cast_is_finite(const player *self) {
    for (int i = 0; i < CAST_SIZE; i++) {
        if (!PILA(body_exists)(self->world, self->cast.bodies[i])) continue;
        motion now = motion_of(self->world, self->cast.bodies[i]);
        assert_that(isfinite(length(now.position) + length(now.velocity) + length(now.spin)));
        assert_near(hypot(length(now.rotation.axis), now.rotation.w), 1, 1e-3);
    }
}

void assert_players_agree(const player *a, const player *b) {
    assert_that(hash_of(a->world) == hash_of(b->world));
    assert_that(a->digest == b->digest);
}

void end_player(player *self) {
    end_world(self->world);
    pila_snapshot_destroy(self->snapshot);
}

/* The calls that make, destroy, move and change bodies. */
#include "support/play_calls.h"

enum { GROUPS = 3, MAX_BATCH = 24 };

uint32_t read_group(script *bytes) {
    unsigned group = read_below(bytes, GROUPS + 1);
    return group == GROUPS ? PILA_GROUP_NONE : group * group * 100;
}

static pila_body_type read_type(script *bytes) {
    unsigned type = read_below(bytes, 8);
    return type < 6 ? PILA_BODY_DYNAMIC : (pila_body_type)(type - 5);
}

pila_body read_body(const player *self, script *bytes) {
    unsigned first = read_below(bytes, CAST_SIZE);
    for (unsigned i = 0; i < 8; i++) {
        pila_body body = self->cast.bodies[(first + i) % CAST_SIZE];
        if (PILA(body_exists)(self->world, body)) return body;
    }
    return self->cast.bodies[first];
}

/* In 3D its products are sometimes too large for any body to have. */
static void read_tensor(body_def *def, script *bytes) {
    def->inertia = read_spin(bytes, 64, 320);
#if DIMENSIONS == 3
    def->inertia_products = read_vec(bytes, -96, 96);
#endif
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
    case 13: def->rolling_resistance = read_number(bytes, 0, 1); break;
    case 14: def->surface_velocity = read_vec(bytes, -4, 4); break;
    case 15: def->family = read_below(bytes, 3); break;
    case 16: read_tensor(def, bytes); break;
    case 17:
        def->centre_of_mass = read_vec(bytes, -1, 1);
        def->centre_given = true;
        break;
    default: break;
    }
}

static body_def read_def(player *self, script *bytes) {
    body_def def = PILA(body_def_default)();
    def.type = read_type(bytes);
    def.shape = read_any_shape(self, bytes);
    if (def.shape.kind >= PILA_SHAPE_MESH && def.type == PILA_BODY_DYNAMIC &&
        !read_one_in(bytes, 8))
        def.type = PILA_BODY_STATIC;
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
pila_status play_create(player *self, script *bytes) {
    body_def defs[MAX_BATCH];
    pila_body made[MAX_BATCH];
    size_t count = 0, wanted = read_one_in(bytes, 4) ? read_below(bytes, MAX_BATCH + 1) : 1;
    for (size_t place = 0; place < CAST_SIZE && count < wanted; place++) {
        if (PILA(body_exists)(self->world, self->cast.bodies[place])) continue;
        defs[count] = place ? read_def(self, bytes) : floor_def();
        defs[count++].user = place + 1;
    }
    if (self->made.status) return self->made.status;
    pila_status status = count == 1 ? PILA(body_create)(self->world, defs, made)
                                    : PILA(body_create_many)(self->world, defs, count, made);
    for (size_t i = 0; i < count && !status; i++) self->cast.bodies[defs[i].user - 1] = made[i];
    return status;
}

pila_status play_destroy(player *self, script *bytes) {
    pila_body bodies[6];
    size_t count = 1 + read_below(bytes, COUNT_OF(bodies));
    for (size_t i = 0; i < count; i++) bodies[i] = read_body(self, bytes);
    return count == 1 ? PILA(body_destroy)(self->world, bodies[0])
                      : PILA(body_destroy_many)(self->world, bodies, count);
}

pila_status play_move(player *self, script *bytes) {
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

pila_status play_change(player *self, script *bytes) {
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

static pila_status reshape(player *self, script *bytes, pila_body body) {
    PILA(shape) shape = read_any_shape(self, bytes);
    return self->made.status ? self->made.status : PILA(body_set_shape)(self->world, body, shape);
}

static pila_status set_tensor(any_world *world, script *bytes, pila_body body) {
    body_def def;
    read_tensor(&def, bytes);
#if DIMENSIONS == 3
    return pila3_body_set_inertia(world, body, def.inertia, def.inertia_products);
#else
    return pila2_body_set_mass(world, body, 0, def.inertia);
#endif
}

pila_status play_rebuild(player *self, script *bytes) {
    any_world *world = self->world;
    pila_body body = read_body(self, bytes);
    unsigned kind = read_below(bytes, 10);
    api_vec v = read_vec(bytes, -2, 2);
    switch (kind) {
    case 0: return PILA(body_set_rolling_resistance)(world, body, read_number(bytes, 0, 1));
    case 1: return PILA(body_set_surface_velocity)(world, body, v);
    case 2: return PILA(body_set_family)(world, body, read_below(bytes, 3));
    case 3: return PILA(body_set_centre_of_mass)(world, body, &v);
    case 4: return PILA(body_set_centre_of_mass)(world, body, NULL);
    case 5: return set_tensor(world, bytes, body);
    case 6: return PILA(body_set_type)(world, body, read_type(bytes));
    default: return reshape(self, bytes, body);
    }
}

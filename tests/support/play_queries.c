/* The calls that only read. Their answers go into the player's digest. */
#include "support/digest.h"
#include "support/play_calls.h"

pila_status play_cast_ray(player *self, script *bytes) {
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

pila_status play_list_bodies(player *self, script *bytes) {
    pila_body bodies[CAST_SIZE];
    pila_body_list list = {.bodies = bodies, .capacity = CAST_SIZE};
    unsigned kind = read_below(bytes, 3);
    PILA(pose) pose = {.position = read_vec(bytes, -4, 0)};
    pose.rotation = read_rotation(bytes);
    PILA(shape) shape = read_any_shape(self, bytes);
    if (self->made.status) return self->made.status;
    pila_status status = kind == 0 ? PILA(world_list_awake)(self->world, &list)
                         : kind == 1
                             ? PILA(world_overlap_shape)(self->world, shape, pose, NULL, &list)
                             : PILA(world_overlap_box)(self->world, pose.position,
                                                       read_vec(bytes, 0, 4), NULL, &list);
    if (!status) self->digest += digest_list(self->world, &list);
    return status;
}

pila_status play_read_contacts(player *self, script *bytes) {
    any_contact contacts[CAST_SIZE];
    size_t count = 0;
    pila_status status =
        PILA(body_get_contacts)(self->world, read_body(self, bytes), contacts, CAST_SIZE, &count);
    for (size_t i = 0; i < count && !status; i++)
        self->digest += digest_contact(self->world, &contacts[i]);
    return status;
}

pila_status play_draw(player *self, script *bytes) {
    float matrices[CAST_SIZE][16];
    pila_instance_buffer buffer = {.data = matrices, .capacity = CAST_SIZE};
    uint32_t group = read_group(bytes);
    pila_status status =
        PILA(world_write_instances)(self->world, group, read_number(bytes, 0, 1), &buffer);
    if (!status) self->digest += digest_floats(matrices, buffer.count * sizeof matrices[0]);
    return status;
}

pila_status play_list_parts(player *self, script *bytes) {
    pila_body_part parts[CAST_SIZE];
    size_t count = 0;
    PILA(pose) pose = {.position = read_vec(bytes, -4, 4)};
    pose.rotation = read_rotation(bytes);
    PILA(shape) shape = read_any_shape(self, bytes);
    pila_query_filter filter = pila_query_filter_default();
    filter.filter = read_filter(bytes);
    if (self->made.status) return self->made.status;
    pila_status status =
        PILA(world_overlap_parts)(self->world, shape, pose, &filter, parts, CAST_SIZE, &count);
    for (size_t i = 0; i < count && !status; i++)
        self->digest += digest_part(self->world, parts[i]);
    return status;
}

static void digest_line(void *context, api_vec from, api_vec to, uint32_t colour) {
    *(uint64_t *)context += digest_floats((api_vec[]){from, to}, 2 * sizeof from) + colour;
}

pila_status play_read_body(player *self, script *bytes) {
    pila_body body = read_body(self, bytes);
    if (read_one_in(bytes, 16))
        return PILA(world_draw_lines)(self->world,
                                      PILA_DEBUG_SHAPES | PILA_DEBUG_CONTACTS | PILA_DEBUG_JOINTS,
                                      digest_line, &self->digest);
    struct {
        api_vec centre, force;
        api_spin torque;
        PILA(pose) pose;
    } read;
    pila_status status =
        PILA(body_get_pose)(self->world, body, read_number(bytes, 0, 1), &read.pose);
    if (status) return status;
    assert_ok(PILA(body_get_centre_of_mass)(self->world, body, &read.centre));
    assert_ok(PILA(body_get_contact_force)(self->world, body, &read.force, &read.torque));
    body_def def = def_of(self->world, body);
    self->digest += digest_floats(&read, sizeof read) + digest_floats(&def.mass, sizeof def.mass) +
                    digest_floats(&def.centre_of_mass, sizeof def.centre_of_mass);
    return PILA_OK;
}

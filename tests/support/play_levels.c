/* Reading surfaces from a script, and the queries and characters that levels have. */
#include "support/digest.h"
#include "support/levels.h"
#include "support/play_calls.h"

enum { MAX_POINTS = 40 };

static pila_surface_materials read_materials(script *bytes, uint8_t indices[2 * MAX_POINTS]) {
    static const pila_material table[] = {{0, 0}, {1, 0.5f}};
    if (!read_one_in(bytes, 3)) return (pila_surface_materials){0};
    for (int i = 0; i < 2 * MAX_POINTS; i++) indices[i] = (uint8_t)(i / 3 % 2);
    return (pila_surface_materials){table, bytes->hostility && read_one_in(bytes, 16) ? 1 : 2,
                                    indices};
}

#if DIMENSIONS == 3

static pila_status read_field(const player *self, script *bytes, pila3_geometry **made) {
    float heights[MAX_POINTS];
    bool holes[MAX_POINTS];
    uint8_t materials[2 * MAX_POINTS];
    pila3_height_field_def def = pila3_height_field_def_default();
    def.count_x = 2 + read_below(bytes, 9);
    def.count_z = 2 + read_below(bytes, 3);
    def.spacing = read_number(bytes, 0.125f, 4.125f);
    for (size_t i = 0; i < def.count_x * def.count_z; i++) {
        heights[i] = read_number(bytes, -1, 1);
        holes[i] = heights[i] > 0.75f;
    }
    def.heights = heights;
    def.holes = read_one_in(bytes, 2) ? holes : NULL;
    def.materials = read_materials(bytes, materials);
    def.allocator = self->allocator;
    return pila3_height_field_create(&def, made);
}

#endif

/* A rough strip, whose triangles or segments now and then stray anywhere. */
pila_status read_surface(const player *self, script *bytes, PILA(geometry) **made) {
    api_vec points[MAX_POINTS];
    uint8_t materials[2 * MAX_POINTS];
    surface_def def = surface_def_default();
    unsigned count = 3 + read_below(bytes, read_one_in(bytes, 4) ? MAX_POINTS - 2 : 6);
    for (unsigned i = 0; i < count; i++) {
        points[i] = pack_vec(xyz(0.5 * i - 4, 0, i % 2 ? 4 : -4));
        points[i].y = read_number(bytes, -0.5f, 0.5f);
        if (read_one_in(bytes, 8)) points[i] = read_vec(bytes, -4, 4);
    }
    def.two_sided = read_one_in(bytes, 3);
    def.materials = read_materials(bytes, materials);
    def.allocator = self->allocator;
#if DIMENSIONS == 3
    if (read_one_in(bytes, 3)) return read_field(self, bytes, made);
    uint32_t indices[3 * MAX_POINTS];
    def.vertices = points;
    def.vertex_count = count;
    def.indices = indices;
    def.triangle_count = count - 2;
    for (unsigned i = 0; i < 3 * (count - 2); i++)
        indices[i] = i / 3 + (i / 3 % 2 ? 2 - i % 3 : i % 3);
    while (read_one_in(bytes, 3) && bytes->at < bytes->size) {
        unsigned corner = read_below(bytes, 3 * (count - 2));
        indices[corner] = read_below(bytes, count + (bytes->hostility > 0));
    }
#else
    def.points = points;
    def.count = count;
    def.loop = read_one_in(bytes, 4);
#endif
    return surface_create(&def, made);
}

static pila_status cast_shape(player *self, PILA(shape) shape, PILA(pose) pose, api_vec way) {
    PILA(ray_hit) hit;
    pila_status status = PILA(world_cast_shape)(self->world, shape, pose, way, NULL, &hit);
    if (!status) self->digest += digest_ray_hit(self->world, &hit);
    return status;
}

static pila_status list_hits(player *self, PILA(ray) ray) {
    PILA(ray_hit) hits[CAST_SIZE];
    size_t count = 0;
    pila_status status = PILA(world_cast_ray_all)(self->world, ray, NULL, hits, CAST_SIZE, &count);
    for (size_t i = 0; i < count && !status; i++)
        self->digest += (i + 1) * digest_ray_hit(self->world, &hits[i]);
    return status;
}

static pila_status list_depths(player *self, PILA(shape) shape, PILA(pose) pose) {
    PILA(overlap) found[CAST_SIZE];
    size_t count = 0;
    pila_status status =
        PILA(world_overlap_depths)(self->world, shape, pose, NULL, found, CAST_SIZE, &count);
    for (size_t i = 0; i < count && !status; i++)
        self->digest +=
            (i + 1) * digest_ray_hit(self->world, &(PILA(ray_hit)){found[i].body, found[i].point,
                                                                   found[i].normal, found[i].depth,
                                                                   found[i].part});
    return status;
}

static pila_status find_nearest(player *self, pila_body body, api_vec point) {
    PILA(nearest_point) found;
    pila_status status = PILA(body_get_nearest_point)(self->world, body, point, &found);
    if (!status && found.distance != INFINITY)
        self->digest +=
            digest_ray_hit(self->world, &(PILA(ray_hit)){body, found.point, found.normal,
                                                         found.distance, found.part});
    return status;
}

static pila_status walk(player *self, script *bytes, api_vec position) {
    PILA(character) own = PILA(character_default)();
    own.position = position;
    own.half_height = read_number(bytes, 0, 1);
    own.radius = read_number(bytes, 0, 1);
    own.max_slope = read_number(bytes, 0, 1.5f);
    own.step_height = read_number(bytes, 0, 1);
    for (int call = 0; call < 3; call++) {
        own.translation = read_vec(bytes, call ? -1 : -8, 1);
        pila_status status = PILA(world_move_characters)(self->world, &own, 1);
        if (status) return status;
        self->digest += digest_ray_hit(self->world,
                                       &(PILA(ray_hit)){own.ground, own.position, own.ground_normal,
                                                        (float)own.hit_count, own.ground_part}) +
                        digest_floats(&own.ground_velocity, sizeof own.ground_velocity);
    }
    return PILA_OK;
}

pila_status play_probe(player *self, script *bytes) {
    unsigned kind = read_below(bytes, 6);
    PILA(pose) pose = {.position = read_vec(bytes, -4, 4)};
    if (kind == 0) return find_nearest(self, read_body(self, bytes), pose.position);
    if (kind == 1) return list_hits(self, (PILA(ray)){pose.position, read_vec(bytes, -16, 16)});
    if (kind < 4) return walk(self, bytes, pose.position);
    pose.rotation = read_rotation(bytes);
    PILA(shape) shape = read_any_shape(self, bytes);
    if (self->made.status) return self->made.status;
    return kind == 4 ? list_depths(self, shape, pose)
                     : cast_shape(self, shape, pose, read_vec(bytes, -16, 16));
}

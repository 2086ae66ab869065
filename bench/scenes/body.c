/* What follows from one body's description. */
#include "scenes/scene.h"

#include "scenes/turning.h"

scene_body scene_body_default(void) {
    return (scene_body){.half = {0.5f, 0.5f, 0.5f},
                        .radius = 0.5f,
                        .half_height = 0.5f,
                        .scale = 1,
                        .motion.rotation.w = 1,
                        .density = 1000,
                        .friction = 0.6f,
                        .gravity_scale = 1,
                        .filter = {1, UINT64_MAX}};
}

void scene_body_set_geometry(scene_body *body, const scene_geometry *geometry, float scale) {
    if (!geometry) return;
    body->shape = geometry->shape;
    body->geometry = geometry;
    body->scale = scale;
}

size_t scene_body_count_parts(const scene_body *body) {
    return body->shape == SCENE_COMPOUND ? body->geometry->count : 1;
}

scene_body scene_body_part(const scene_body *body, size_t index) {
    if (body->shape != SCENE_COMPOUND) {
        scene_body whole = *body;
        whole.motion = (scene_motion){.rotation.w = 1};
        return whole;
    }
    scene_body part = body->geometry->parts[index];
    part.half = times(part.half, body->scale);
    part.radius *= body->scale;
    part.half_height *= body->scale;
    part.scale *= body->scale;
    part.motion.position = times(part.motion.position, body->scale);
    return part;
}

bool scene_body_exists(const scene_body *body, int steps) {
    return body->first_step <= steps && (body->last_step == 0 || steps <= body->last_step);
}

bool scene_body_is_filtered(const scene_body *body) {
    return body->filter.category != 1 || body->filter.mask != UINT64_MAX || body->is_sensor;
}

pila_vec3 scene_body_extent(const scene_body *body) {
    if (body->geometry) return times(body->geometry->extent, body->scale);
    if (body->shape == SCENE_BOX) return body->half;
    if (body->shape == SCENE_CYLINDER)
        return (pila_vec3){body->radius, body->half_height, body->radius};
    float segment = body->shape == SCENE_CAPSULE ? body->half_height : 0;
    return (pila_vec3){body->radius, body->radius + segment, body->radius};
}

pila_vec3 scene_body_centre(const scene_body *body) {
    if (body->details)
        return plus(body->motion.position, motion_turn(&body->motion, body->details->centre));
    if (!body->geometry) return body->motion.position;
    return plus(body->motion.position,
                motion_turn(&body->motion, times(body->geometry->centre, body->scale)));
}

float scene_body_volume(const scene_body *body, int dimension) {
    float scale = body->scale;
    if (body->geometry)
        return body->geometry->volume * scale * scale * (dimension == 2 ? 1 : scale);
    if (body->shape == SCENE_BOX)
        return 4 * body->half.x * body->half.y * (dimension == 2 ? 1 : 2 * body->half.z);
    float length = body->shape == SCENE_CAPSULE ? 2 * body->half_height : 0;
    float disc = 3.14159265f * body->radius * body->radius;
    if (body->shape == SCENE_CYLINDER) return disc * 2 * body->half_height;
    return dimension == 2 ? disc + 2 * body->radius * length
                          : disc * (length + body->radius * 4 / 3);
}

float scene_body_mass(const scene_body *body, int dimension) {
    return body->mass > 0 ? body->mass : body->density * scene_body_volume(body, dimension);
}

float scene_body_density(const scene_body *body, int dimension) {
    return body->mass > 0 ? body->mass / scene_body_volume(body, dimension) : body->density;
}

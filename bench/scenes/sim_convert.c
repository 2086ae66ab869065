/* Between a scene's values and those of Pila's two dimensions. */
#include "scenes/sim_convert.h"

/* The fields that both dimensions' definitions spell alike. */
#define SET_SHARED_FIELDS(def, body, user_value)                                                   \
    do {                                                                                           \
        (def).type = (body)->type;                                                                 \
        (def).density = (body)->density;                                                           \
        (def).mass = (body)->mass;                                                                 \
        (def).friction = (body)->friction;                                                         \
        (def).restitution = (body)->restitution;                                                   \
        (def).linear_damping = (body)->linear_damping;                                             \
        (def).angular_damping = (body)->angular_damping;                                           \
        (def).gravity_scale = (body)->gravity_scale;                                               \
        (def).filter = (body)->filter;                                                             \
        (def).sensor = (body)->is_sensor;                                                          \
        (def).group = group_of(body);                                                              \
        (def).user = (user_value);                                                                 \
    } while (0)

static uint32_t group_of(const scene_body *body) {
    return (uint32_t)body->shape + (body->type == PILA_BODY_DYNAMIC ? 0u : SCENE_SHAPE_COUNT);
}

pila2_body_def sim_flat_def(const scene_body *body, uint64_t user) {
    pila2_body_def def = pila2_body_def_default();
    SET_SHARED_FIELDS(def, body, user);
    def.shape = body->shape == SCENE_BOX      ? pila2_box(body->half.x, body->half.y)
                : body->shape == SCENE_SPHERE ? pila2_circle(body->radius)
                                              : pila2_capsule(body->half_height, body->radius);
    def.position = drop_z(body->motion.position);
    def.rotation = body->motion.angle;
    def.linear_velocity = drop_z(body->motion.velocity);
    def.angular_velocity = body->motion.spin.z;
    def.scale = drop_z(scene_body_extent(body));
    return def;
}

pila3_body_def sim_solid_def(const scene_body *body, uint64_t user) {
    pila3_body_def def = pila3_body_def_default();
    SET_SHARED_FIELDS(def, body, user);
    def.shape = body->shape == SCENE_BOX      ? pila3_box(body->half.x, body->half.y, body->half.z)
                : body->shape == SCENE_SPHERE ? pila3_sphere(body->radius)
                                              : pila3_capsule(body->half_height, body->radius);
    def.position = body->motion.position;
    def.rotation = body->motion.rotation;
    def.linear_velocity = body->motion.velocity;
    def.angular_velocity = body->motion.spin;
    def.scale = scene_body_extent(body);
    return def;
}

pila3_contact sim_solid_contact(const pila2_contact *contact) {
    pila3_contact solid = {.other = contact->other,
                           .normal = add_z(contact->normal),
                           .normal_force = contact->normal_force,
                           .friction_force = add_z(contact->friction_force),
                           .point_count = contact->point_count,
                           .mean_friction_force = add_z(contact->mean_friction_force)};
    for (int i = 0; i < contact->point_count; i++) {
        const pila2_contact_point *point = &contact->points[i];
        solid.points[i] =
            (pila3_contact_point){add_z(point->position), point->separation, point->normal_force};
    }
    return solid;
}

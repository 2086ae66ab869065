/* Between a scene's values and those of Pila's two dimensions. */
#include "scenes/sim_convert.h"

#include "scenes/sim.h"

/* The fields that both dimensions' definitions spell alike. */
#define SET_SHARED_FIELDS(def, body, user_value)                                                   \
    do {                                                                                           \
        (def).type = (body)->type;                                                                 \
        (def).density = (body)->density;                                                           \
        (def).mass = (body)->mass;                                                                 \
        (def).friction = (body)->friction;                                                         \
        (def).restitution = (body)->restitution;                                                   \
        (def).rolling_resistance = (body)->rolling_resistance;                                     \
        (def).linear_damping = (body)->linear_damping;                                             \
        (def).angular_damping = (body)->angular_damping;                                           \
        (def).gravity_scale = (body)->gravity_scale;                                               \
        (def).filter = (body)->filter;                                                             \
        (def).sensor = (body)->is_sensor;                                                          \
        (def).group = group_of(body);                                                              \
        (def).user = (user_value);                                                                 \
    } while (0)

#define SET_SHARED_DETAILS(def, body)                                                              \
    do {                                                                                           \
        (def).family = (body)->details->family;                                                    \
        (def).locks = (body)->details->locks;                                                      \
        (def).can_sleep = (body)->details->can_sleep;                                              \
        (def).centre_given = (body)->type == PILA_BODY_DYNAMIC;                                    \
    } while (0)

static uint32_t group_of(const scene_body *body) {
    size_t mesh = body->geometry ? SCENE_HULL + body->geometry->index : (size_t)body->shape;
    return sim_group(mesh, body->type == PILA_BODY_DYNAMIC);
}

pila_vec3 sim_drawn_scale(const scene_body *body) {
    return body->geometry ? (pila_vec3){body->scale, body->scale, body->scale}
                          : scene_body_extent(body);
}

static pila2_shape flat_shape(const scene_body *body) {
    if (body->geometry) return pila2_shape_of(body->geometry->flat, body->scale);
    if (body->shape == SCENE_BOX) return pila2_box(body->half.x, body->half.y);
    if (body->shape == SCENE_SPHERE) return pila2_circle(body->radius);
    return pila2_capsule(body->half_height, body->radius);
}

static pila3_shape solid_shape(const scene_body *body) {
    if (body->geometry) return pila3_shape_of(body->geometry->solid, body->scale);
    if (body->shape == SCENE_BOX) return pila3_box(body->half.x, body->half.y, body->half.z);
    if (body->shape == SCENE_SPHERE) return pila3_sphere(body->radius);
    if (body->shape == SCENE_CYLINDER) return pila3_cylinder(body->half_height, body->radius);
    return pila3_capsule(body->half_height, body->radius);
}

pila2_body_def sim_flat_def(const scene_body *body, uint64_t user) {
    pila2_body_def def = pila2_body_def_default();
    SET_SHARED_FIELDS(def, body, user);
    def.shape = flat_shape(body);
    def.position = drop_z(body->motion.position);
    def.rotation = body->motion.angle;
    def.linear_velocity = drop_z(body->motion.velocity);
    def.angular_velocity = body->motion.spin.z;
    def.surface_velocity = drop_z(body->surface_velocity);
    def.scale = drop_z(sim_drawn_scale(body));
    if (!body->details) return def;
    SET_SHARED_DETAILS(def, body);
    def.centre_of_mass = drop_z(body->details->centre);
    def.inertia = body->details->inertia.z;
    return def;
}

pila3_body_def sim_solid_def(const scene_body *body, uint64_t user) {
    pila3_body_def def = pila3_body_def_default();
    SET_SHARED_FIELDS(def, body, user);
    def.shape = solid_shape(body);
    def.position = body->motion.position;
    def.rotation = body->motion.rotation;
    def.linear_velocity = body->motion.velocity;
    def.angular_velocity = body->motion.spin;
    def.surface_velocity = body->surface_velocity;
    def.scale = sim_drawn_scale(body);
    if (!body->details) return def;
    SET_SHARED_DETAILS(def, body);
    def.centre_of_mass = body->details->centre;
    def.inertia = body->details->inertia;
    def.inertia_products = body->details->products;
    return def;
}

pila2_part sim_flat_part(const scene_body *part) {
    pila2_part flat = pila2_part_default();
    flat.shape = flat_shape(part);
    flat.position = drop_z(part->motion.position);
    flat.rotation = part->motion.angle;
    return flat;
}

pila3_part sim_solid_part(const scene_body *part) {
    pila3_part solid = pila3_part_default();
    solid.shape = solid_shape(part);
    solid.position = part->motion.position;
    solid.rotation = part->motion.rotation;
    return solid;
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

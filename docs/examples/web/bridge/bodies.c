/* Making, reading, moving and changing bodies. */
#include "bridge.h"

static pila3_body_def def;

OPTION(body, type, def.type, pila_body_type)
OPTION(body, density, def.density, float)
OPTION(body, mass, def.mass, float)
OPTION(body, friction, def.friction, float)
OPTION(body, restitution, def.restitution, float)
OPTION(body, rollingResistance, def.rolling_resistance, float)
OPTION(body, linearDamping, def.linear_damping, float)
OPTION(body, angularDamping, def.angular_damping, float)
OPTION(body, gravityScale, def.gravity_scale, float)
OPTION(body, sensor, def.sensor, bool)
OPTION(body, canSleep, def.can_sleep, bool)
OPTION(body, category, def.filter.category, uint64_t)
OPTION(body, mask, def.filter.mask, uint64_t)
OPTION(body, family, def.family, uint32_t)
OPTION(body, locks, def.locks, uint32_t)
OPTION(body, reports, def.reports, uint32_t)
OPTION(body, user, def.user, uint64_t)
VECTOR_OPTION(body, position, def.position)
ROTATION_OPTION(body, rotation, def.rotation)
VECTOR_OPTION(body, velocity, def.linear_velocity)
VECTOR_OPTION(body, angularVelocity, def.angular_velocity)
VECTOR_OPTION(body, surfaceVelocity, def.surface_velocity)
VECTOR_OPTION(body, scale, def.scale)

EXPORT("body.centreOfMass") void set_centre_of_mass(XYZ(centre)) {
    def.centre_of_mass = VECTOR(centre);
    def.centre_given = true;
}

EXPORT("beginBody") void begin_body(void) { def = pila3_body_def_default(); }

EXPORT("createBody") pila_status create_body(uint32_t group) {
    def.shape = staged_shape;
    def.group = group;
    pila_body body = {0};
    pila_status status = pila3_body_create(world, &def, &body);
    put_body(body);
    return status;
}

EXPORT("destroyBody") pila_status destroy_body(uint64_t body) {
    return pila3_body_destroy(world, body_of(body));
}

EXPORT("hasBody") pila_status has_body(uint64_t body) {
    put_number(pila3_body_exists(world, body_of(body)));
    return PILA_OK;
}

EXPORT("readPose") pila_status read_pose(uint64_t body, float alpha) {
    pila3_pose pose = {0};
    pila_status status = pila3_body_get_pose(world, body_of(body), alpha, &pose);
    put_pose(pose.position, pose.rotation);
    return status;
}

EXPORT("readState") pila_status read_state(uint64_t body) {
    pila3_body_state state = {0};
    pila_status status = pila3_body_get_state(world, body_of(body), &state);
    put_pose(state.position, state.rotation);
    put_vector(state.linear_velocity);
    put_vector(state.angular_velocity);
    put_number(state.awake);
    put_number(state.slot == PILA_SLOT_NONE ? -1.0 : state.slot);
    return status;
}

EXPORT("readUser") pila_status read_user(uint64_t body) {
    uint64_t user = 0;
    pila_status status = pila3_body_get_user(world, body_of(body), &user);
    put_number((double)user);
    return status;
}

EXPORT("teleport") pila_status teleport(uint64_t body, XYZ(position), XYZW(rotation)) {
    return pila3_body_teleport(world, body_of(body), VECTOR(position), ROTATION(rotation));
}

EXPORT("setTarget") pila_status set_target(uint64_t body, XYZ(position), XYZW(rotation)) {
    return pila3_body_set_target(world, body_of(body), VECTOR(position), ROTATION(rotation));
}

EXPORT("setVelocity") pila_status set_velocity(uint64_t body, XYZ(linear), XYZ(angular)) {
    return pila3_body_set_velocity(world, body_of(body), VECTOR(linear), VECTOR(angular));
}

EXPORT("setForce") pila_status set_force(uint64_t body, XYZ(force), XYZ(torque)) {
    return pila3_body_set_force(world, body_of(body), VECTOR(force), VECTOR(torque));
}

EXPORT("applyImpulse") pila_status apply_impulse(uint64_t body, XYZ(impulse)) {
    return pila3_body_apply_impulse(world, body_of(body), VECTOR(impulse));
}

EXPORT("applyImpulseAt") pila_status apply_impulse_at(uint64_t body, XYZ(impulse), XYZ(point)) {
    return pila3_body_apply_impulse_at(world, body_of(body), VECTOR(impulse), VECTOR(point));
}

EXPORT("applyAngularImpulse") pila_status apply_angular_impulse(uint64_t body, XYZ(impulse)) {
    return pila3_body_apply_angular_impulse(world, body_of(body), VECTOR(impulse));
}

EXPORT("wake") pila_status wake(uint64_t body) { return pila3_body_wake(world, body_of(body)); }

EXPORT("setType") pila_status set_type(uint64_t body, pila_body_type type) {
    return pila3_body_set_type(world, body_of(body), type);
}

EXPORT("setReports") pila_status set_reports(uint64_t body, uint32_t reports) {
    return pila3_body_set_reports(world, body_of(body), reports);
}

/* Joints in the tests' own units. */
#include "support/joints.h"

static api_vec to_direction(vec direction) { return to_vec(times(direction, 1 / test_units())); }

#if DIMENSIONS == 3
joint_def hinge_at(pila_body a, pila_body b, vec anchor) {
    return pila3_hinge_joint(a, b, to_vec(anchor), to_direction(along_z(1)));
}

joint_def ball_at(pila_body a, pila_body b, vec anchor, vec axis) {
    return pila3_ball_joint(a, b, to_vec(anchor), to_direction(axis));
}

joint_def wheel_at(pila_body chassis, pila_body wheel, vec anchor) {
    return pila3_wheel_joint(chassis, wheel, to_vec(anchor), to_direction(along_y(1)),
                             to_direction(along_z(1)));
}
#else
joint_def hinge_at(pila_body a, pila_body b, vec anchor) {
    return pila2_hinge_joint(a, b, to_vec(anchor));
}

joint_def ball_at(pila_body a, pila_body b, vec anchor, vec axis) {
    return (void)axis, hinge_at(a, b, anchor);
}

joint_def wheel_at(pila_body chassis, pila_body wheel, vec anchor) {
    return pila2_wheel_joint(chassis, wheel, to_vec(anchor), to_direction(along_y(1)));
}
#endif

joint_def weld_at(pila_body a, pila_body b, vec anchor) {
    return PILA(weld_joint)(a, b, to_vec(anchor));
}

joint_def slider_at(pila_body a, pila_body b, vec anchor, vec axis) {
    return PILA(slider_joint)(a, b, to_vec(anchor), to_direction(axis));
}

joint_def rod_between(pila_body a, pila_body b, vec on_a, vec on_b) {
    return PILA(distance_joint)(a, b, to_vec(on_a), to_vec(on_b));
}

joint_def rope_between(pila_body a, pila_body b, vec on_a, vec on_b) {
    joint_def def = rod_between(a, b, on_a, on_b);
    def.axes[PILA_AXIS_DISTANCE].lower = 0;
    return def;
}

pila_joint join(any_world *world, joint_def def) {
    pila_joint joint = {0};
    assert_ok(PILA(joint_create)(world, &def, &joint));
    return joint;
}

pila_body add_weighing(any_world *world, form shape, vec position, double mass) {
    body_def def = dynamic_at(shape, position);
    def.mass = (float)mass;
    return add(world, def);
}

static PILA(joint_state) state_of(const any_world *world, pila_joint joint) {
    PILA(joint_state) state;
    assert_ok(PILA(joint_get_state)(world, joint, &state));
    return state;
}

static bool turns(int axis) { return axis >= PILA_AXIS_TURN_X && axis <= PILA_AXIS_TURN_Z; }

double joint_position(const any_world *world, pila_joint joint, int axis) {
    return state_of(world, joint).positions[axis] / (turns(axis) ? 1 : test_units());
}

vec joint_force(const any_world *world, pila_joint joint) {
    return from_vec(state_of(world, joint).force);
}

vec joint_torque(const any_world *world, pila_joint joint) {
    return times(from_spin(state_of(world, joint).torque), 1 / (test_units() * test_units()));
}

static double excess(const any_world *world, pila_joint joint, bool of_turns) {
    PILA(joint_state) state = state_of(world, joint);
    double sum = 0;
    for (int axis = 0; axis < PILA_AXIS_COUNT; axis++) {
        if (turns(axis) != of_turns) continue;
        pila_joint_axis rule;
        assert_ok(PILA(joint_get_axis)(world, joint, axis, &rule));
        double at = state.positions[axis];
        assert_that(isfinite(at));
        sum = hypot(sum, at - fmin(fmax(at, rule.lower), rule.upper));
    }
    return sum;
}

double joint_gap(const any_world *world, pila_joint joint) {
    return excess(world, joint, false) / test_units();
}

double joint_bend(const any_world *world, pila_joint joint) { return excess(world, joint, true); }

double widest_gap(const any_world *world, const assembly *of) {
    double most = 0;
    for (int i = 0; i < of->joint_count; i++) most = fmax(most, joint_gap(world, of->joints[i]));
    return most;
}

double total_gap(const any_world *world, const assembly *of) {
    double sum = 0;
    for (int i = 0; i < of->joint_count; i++) sum += joint_gap(world, of->joints[i]);
    return sum;
}

double top_speed(const any_world *world, const assembly *of) {
    double most = 0;
    for (int i = 0; i < of->body_count; i++)
        most = fmax(most, length(velocity_of(world, of->bodies[i])));
    return most;
}

/* Rods and ropes join the centres of beads, and the others the ends of capsules. */
void add_chain(any_world *world, chain_plan plan, assembly *made) {
    vec down = xyz(sin(plan.angle), -cos(plan.angle), 0);
    bool beads = plan.kind >= ROD_LINKS;
    pila_body above = NO_BODY;
    made->body_count = made->joint_count = 0;
    for (int i = 0; i <= plan.links; i++) {
        vec start = moved(plan.top, down, i * LINK_LENGTH);
        vec centre = moved(start, down, beads ? LINK_LENGTH : LINK_LENGTH / 2);
        form shape = i == plan.links ? ball(0.25) : beads ? ball(0.05) : capsule(0.2, 0.05);
        body_def def = def_of_solid(PILA_BODY_DYNAMIC, (solid){shape, centre, turn_z(plan.angle)});
        def.mass = (float)(i == plan.links ? plan.weight : 1);
        pila_body body = made->bodies[made->body_count++] = add(world, def);
        if (i > 0 || !plan.loose)
            made->joints[made->joint_count++] =
                join(world, plan.kind == BALL_LINKS    ? ball_at(above, body, start, down)
                            : plan.kind == HINGE_LINKS ? hinge_at(above, body, start)
                            : plan.kind == ROD_LINKS   ? rod_between(above, body, start, centre)
                                                       : rope_between(above, body, start, centre));
        above = body;
    }
}

typedef struct limb {
    int parent;
    double x, top, bottom, radius; /* it stands upright */
    double joint_y, range;         /* a negative range is that of a hinge */
} limb;

static joint_def limb_joint(pila_body a, pila_body b, vec anchor, quat rotation, double range) {
    joint_def def =
        range < 0 ? hinge_at(a, b, anchor) : ball_at(a, b, anchor, rotate(rotation, along_y(1)));
    if (range < 0) def.frame_a.rotation = def.frame_b.rotation = to_rotation(rotation);
    for (int axis = range < 0 ? PILA_AXIS_TURN_Z : PILA_AXIS_TURN_X; axis <= PILA_AXIS_TURN_Z;
         axis++) {
        def.axes[axis].lower = (float)(range < 0 ? 0 : -range);
        def.axes[axis].upper = (float)fabs(range);
        def.axes[axis].max_force = (float)(test_units() * test_units());
    }
    return def;
}

void add_ragdoll(any_world *world, vec centre, quat rotation, assembly *made) {
    static const limb limbs[] = {
        {-1, 0, 1.15, 0.85, 0.12, 0, 0},         {0, 0, 1.53, 1.15, 0.13, 1.15, 0.4},
        {1, 0, 1.8, 1.55, 0.1, 1.54, 0.6},       {1, 0.22, 1.5, 1.18, 0.05, 1.48, 1.3},
        {3, 0.22, 1.18, 0.8, 0.04, 1.18, -2.4},  {1, -0.22, 1.5, 1.18, 0.05, 1.48, 1.3},
        {5, -0.22, 1.18, 0.8, 0.04, 1.18, -2.4}, {0, 0.1, 0.9, 0.47, 0.07, 0.9, 0.9},
        {7, 0.1, 0.47, 0, 0.055, 0.47, -2.2},    {0, -0.1, 0.9, 0.47, 0.07, 0.9, 0.9},
        {9, -0.1, 0.47, 0, 0.055, 0.47, -2.2}};
    made->body_count = made->joint_count = 0;
    for (const limb *part = limbs; part < limbs + COUNT_OF(limbs); part++) {
        vec middle = xyz(part->x, (part->top + part->bottom) / 2 - 0.9, 0);
        form shape = capsule((part->top - part->bottom) / 2 - part->radius, part->radius);
        body_def def = def_of_solid(
            PILA_BODY_DYNAMIC, (solid){shape, plus(centre, rotate(rotation, middle)), rotation});
        def.mass = (float)(3000 * part->radius * part->radius * (part->top - part->bottom));
        pila_body body = made->bodies[made->body_count++] = add(world, def);
        if (part->parent < 0) continue;
        vec anchor = plus(centre, rotate(rotation, xyz(part->x, part->joint_y - 0.9, 0)));
        made->joints[made->joint_count++] = join(
            world, limb_joint(made->bodies[part->parent], body, anchor, rotation, part->range));
    }
}

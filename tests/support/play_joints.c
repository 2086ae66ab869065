/* The calls that make, change, read and destroy joints. A script finds a joint through a body. */
#include "support/digest.h"
#include "support/joints.h"
#include "support/play_calls.h"

enum { MAX_BATCH = 6, MAX_LISTED = 64 };

static pila_joint read_joint(const player *self, script *bytes) {
    pila_joint joints[MAX_LISTED] = {{0}};
    size_t count = 0;
    for (int attempt = 0; attempt < 4 && count == 0; attempt++)
        if (PILA(body_get_joints)(self->world, read_body(self, bytes), joints, MAX_LISTED, &count))
            count = 0;
    return joints[count ? read_below(bytes, (unsigned)count) : 0];
}

static void read_rule(pila_joint_axis *rule, script *bytes) {
    switch (read_below(bytes, 8)) {
    case 0: *rule = pila_joint_axis_default(); break;
    case 1: rule->lower = rule->upper = read_number(bytes, -1, 1); break;
    case 2:
    case 3:
        rule->lower = read_number(bytes, -1, 0);
        rule->upper = read_number(bytes, 0, 2);
        break;
    case 4:
        rule->hertz = read_number(bytes, 0, 32);
        rule->damping_ratio = read_number(bytes, 0, 2);
        break;
    case 5:
        rule->stiffness = read_number(bytes, 0, 65536);
        rule->target = read_number(bytes, -1, 1);
        rule->max_spring_force = read_number(bytes, 0, 16384);
        break;
    default:
        rule->speed = read_number(bytes, -8, 8);
        rule->max_force = read_number(bytes, 0, 16384);
    }
}

static PILA(pose) read_frame(script *bytes) {
    PILA(pose) frame = {.position = read_vec(bytes, -2, 2)};
    frame.rotation = read_rotation(bytes);
    return frame;
}

static joint_def read_def(const player *self, script *bytes, pila_body a) {
    pila_body b = read_body(self, bytes);
    vec anchor = unpack_vec(read_vec(bytes, -4, 4)), other = unpack_vec(read_vec(bytes, -4, 4));
    unsigned kind = read_below(bytes, 8);
    joint_def def = kind == 0   ? weld_at(a, b, anchor)
                    : kind == 1 ? slider_at(a, b, anchor, other)
                    : kind == 2 ? wheel_at(a, b, anchor)
                    : kind == 3 ? rod_between(a, b, anchor, other)
                    : kind == 4 ? rope_between(a, b, anchor, other)
                    : kind == 5 ? hinge_at(a, b, anchor)
                                : ball_at(a, b, anchor, other);
    for (unsigned rules = read_below(bytes, 3); rules > 0; rules--) {
        pila_joint_axis *rule = &def.axes[read_below(bytes, PILA_AXIS_COUNT)];
        read_rule(rule, bytes);
    }
    switch (read_below(bytes, 8)) {
    case 1: def.collide = true; break;
    case 2: def.break_force = read_number(bytes, 0, 65536); break;
    case 3: def.break_torque = read_number(bytes, 0, 65536); break;
    case 4:
        def.local = true;
        def.frame_b = read_frame(bytes);
        break;
    default: break;
    }
    def.user = read_below(bytes, 256);
    return def;
}

/* Several at once form a chain. */
pila_status play_join(player *self, script *bytes) {
    joint_def defs[MAX_BATCH];
    size_t count = read_one_in(bytes, 4) ? 1 + read_below(bytes, MAX_BATCH) : 1;
    pila_body first = read_one_in(bytes, 3) ? NO_BODY : read_body(self, bytes);
    for (size_t i = 0; i < count; i++) defs[i] = read_def(self, bytes, i ? defs[i - 1].b : first);
    pila_joint joint;
    return count == 1 ? PILA(joint_create)(self->world, defs, &joint)
                      : PILA(joint_create_many)(self->world, defs, count, NULL);
}

static pila_status digest_joint(player *self, pila_joint joint) {
    PILA(joint_state) state;
    joint_def def;
    pila_status status = PILA(joint_get_state)(self->world, joint, &state);
    if (status) return status;
    assert_ok(PILA(joint_get_def)(self->world, joint, &def));
    self->digest += digest_floats(&state, sizeof state) +
                    digest_floats(&def.frame_a, sizeof def.frame_a) + def.user;
    return PILA_OK;
}

pila_status play_joint(player *self, script *bytes) {
    pila_joint joint = read_joint(self, bytes);
    int axis = (int)read_below(bytes, PILA_AXIS_COUNT);
    pila_joint_axis rule = pila_joint_axis_default();
    PILA(joint_get_axis)(self->world, joint, axis, &rule);
    read_rule(&rule, bytes);
    PILA(pose) frame = read_frame(bytes);
    pila_motor motor = {joint, axis, rule.speed, rule.max_force};
    switch (read_below(bytes, 8)) {
    case 0: return PILA(joint_destroy)(self->world, joint);
    case 1: return PILA(joint_set_motors)(self->world, &motor, 1);
    case 2: return PILA(joint_set_breaking)(self->world, joint, rule.max_spring_force, INFINITY);
    case 3:
        return PILA(joint_set_frames)(self->world, joint, axis % 2 ? &frame : NULL,
                                      axis % 3 ? &frame : NULL, axis < 4);
    case 4:
    case 5: return PILA(joint_set_axis)(self->world, joint, axis, &rule);
    default: return digest_joint(self, joint);
    }
}

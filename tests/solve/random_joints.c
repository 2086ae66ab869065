/* Joints of every sort, for batches. */
#include <stdlib.h>

#include "solve/batches.h"

static bool turns(int axis) { return axis >= PILA_AXIS_TURN_X && axis <= PILA_AXIS_TURN_Z; }

static PILA(pose) frame_on(batch_body body, vec position, quat rotation) {
    quat back = inverse(body.rotation);
    return (PILA(pose)){to_vec(rotate(back, minus(position, body.position))),
                        to_rotation(compose(back, rotation))};
}

/* It is locked, limited or free, about `middle`. */
static pila_joint_axis random_axis(rng *random, int axis, double middle, bool bounded) {
    double size = turns(axis) ? 1 : test_units(),
           force = size * (turns(axis) ? test_units() * test_units() : 1);
    pila_joint_axis rule = pila_joint_axis_default();
    int sort = random_below(random, bounded ? 2 : 5);
    if (sort < 3)
        rule.lower = rule.upper = (float)(size * (middle + random_between(random, -0.03, 0.03)));
    if (sort == 1) rule.lower -= (float)(size * random_between(random, 0.05, 0.2));
    if (sort == 1) rule.upper += (float)(size * random_between(random, 0, 0.03));
    if (sort == 2) rule.lower = -INFINITY;
    if (random_chance(random, 0.25)) {
        rule.target = (float)(size * (middle + random_between(random, -0.1, 0.1)));
        rule.damping_ratio = (float)random_between(random, 0, 2);
        if (random_chance(random, 0.5))
            rule.hertz = (float)random_magnitude(random, 0.5, 50);
        else
            rule.stiffness = (float)(random_magnitude(random, 1, 1e4) * force / size);
        if (random_chance(random, 0.3)) rule.max_spring_force = (float)(20 * force);
    }
    if (random_chance(random, 0.25)) {
        rule.speed = (float)(size * random_between(random, -2, 2));
        rule.max_force = (float)(force * random_magnitude(random, 1, 100));
    }
    return rule;
}

static any_joint random_joint(rng *random, const any_batch *batch, uint32_t a, uint32_t b) {
    any_joint joint = PILA(batch_joint_default)();
    int sort = random_below(random, 4);
    bool pinned = sort < 2, rod = sort == 2;
    vec anchor = random_vec(random, 1),
        gap = rod ? random_direction(random) : random_vec(random, 0.02);
    quat rotation = random_rotation(random);
    joint.a = a;
    joint.b = b;
    joint.frame_a = frame_on(body_in(batch, a), anchor, rotation);
    joint.frame_b = frame_on(body_in(batch, b), plus(anchor, gap),
                             compose(turn_z(random_between(random, -0.1, 0.1)), rotation));
    for (int axis = 0; axis < PILA_AXIS_COUNT; axis++) {
        pila_joint_axis *rule = &joint.axes[axis];
        if (pinned && axis <= PILA_AXIS_Z)
            rule->lower = rule->upper = 0;
        else if (sort > 0 && rod == (axis == PILA_AXIS_DISTANCE))
            *rule = random_axis(random, axis, rod,
                                axis == PILA_AXIS_TURN_X || axis == PILA_AXIS_TURN_Y);
        float warmth = (float)(random_between(random, -0.05, 0.05) * test_units() *
                               (turns(axis) ? test_units() : 1));
        joint.impulses[axis] = (pila_axis_impulses){warmth, -warmth / 2, warmth / 3};
    }
    return joint;
}

void add_random_joints(rng *random, any_batch *batch, size_t count, int reach) {
    int bodies = (int)batch->bodies.count;
    if (bodies < 2 || count == 0) return;
    batch->joints = calloc(count, sizeof(any_joint));
    batch->joint_count = count;
    assert_that(batch->joints);
    for (size_t i = 0; i < count; i++) {
        int a = 1 + random_below(random, bodies - 1), b = reach ? a : 0;
        while (b == a || b < 0 || b >= bodies) b = a - reach + random_below(random, 2 * reach + 1);
        batch->joints[i] =
            random_joint(random, batch, (uint32_t)(i % 2 ? a : b), (uint32_t)(i % 2 ? b : a));
    }
}

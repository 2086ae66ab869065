/* Locks hold where a body is moved by something other than the solver. */
#include "support/scene.h"

/* A bar that swings about the origin, so fast that it is swept against whatever it meets. */
static void add_swinging_bar(any_world *world, double spin) {
    body_def bar = kinematic_at(box(4, 0.1, 1), ZERO);
    bar.angular_velocity = to_spin(along_z(spin));
    add(world, bar);
}

TEST_IN_ALL_UNITS(a_fast_kinematic_body_carries_nothing_along_or_about_a_locked_axis) {
    for (int trial = 0; trial < 16; trial++) {
        rng random = begin_trial(trial);
        bool slides = trial % 2;
        any_world *world = new_weightless_world();
        add_swinging_bar(world, random_between(&random, 8, 20));
        vec start = xyz(2, random_between(&random, 1, 2), 0);
        body_def def = dynamic_at(random_form(&random, 0.1, 0.2), start);
        def.locks = slides ? ALL_TURN_LOCKS | PILA_LOCK_X : ALL_TURN_LOCKS;
        pila_body body = add(world, def);
        run_steps(world, 15);

        motion struck = motion_of(world, body);
        assert_above(distance(struck.position, start), 0.5);
        assert_below(angle_between(struck.rotation, UNTURNED), 1e-6);
        if (slides) assert_near(struck.position.x, start.x, 1e-6);
        end_world(world);
    }
}

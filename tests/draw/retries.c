/* A world's clock keeps the time of steps that fail. */
#include "support/scene.h"

static void limit_contacts(any_world *world, uint32_t limit) {
    pila_settings settings = settings_of(world);
    settings.max_contacts = limit;
    assert_ok(PILA(world_set_settings)(world, &settings));
}

TEST(a_retry_with_no_time_takes_exactly_the_steps_that_failed) {
    const double fractions[] = {0, 1e-12, 0.5, 1 - 1e-6};
    for (int trial = 0; trial < 10 * COUNT_OF(fractions); trial++) {
        describe_case("trial %d", trial);
        int due = 1 + trial % 10;
        double fraction = fractions[trial / 10];
        any_world *world = new_world();
        add_column(world, ZERO, 4, NULL);
        limit_contacts(world, 1);
        pila_frame frame;
        assert_ok(PILA(world_advance)(world, fraction * STEP_SECONDS, &frame));
        for (int attempt = 0; attempt < 3; attempt++) {
            assert_refused(PILA(world_advance)(world, attempt ? 0 : due * STEP_SECONDS, &frame),
                           PILA_ERROR_LIMIT, "max_contacts");
            assert_count(frame.steps, 0);
        }
        limit_contacts(world, 0);
        assert_ok(PILA(world_advance)(world, 0, &frame));
        assert_count(frame.steps, due < 8 ? due : 8);
        assert_near(frame.alpha, fraction, 1e-7);
        end_world(world);
    }
}

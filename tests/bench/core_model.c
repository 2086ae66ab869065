/* The model of many cores, on traces whose answers can be worked out by hand. */
#include "measure/core_model.h"
#include "support/check.h"

typedef struct written {
    pila_span spans[64];
    span_list list;
} written;

static void add_span(written *to, pila_span span) {
    to->list.at = to->spans;
    to->spans[to->list.count++] = span;
}

static void add_loop(written *to, uint32_t team, uint32_t loop, pila_seats seats, int jobs,
                     double each) {
    while (jobs--) add_span(to, (pila_span){SPAN_JOB, 0, team, loop, seats, 0, each});
}

TEST(a_loop_ends_with_its_last_job_and_a_meeting) {
    written trace = {0};
    const pila_seats four = {0, 4, 4};
    add_span(&trace, (pila_span){SPAN_FORK, .end = 14});
    add_loop(&trace, 0, 1, four, 9, 1);
    add_span(&trace, (pila_span){SPAN_WAIT, 0, 0, 1, four, 0, 100});
    add_loop(&trace, 0, 2, four, 1, 5);
    modelled_step step = model_step(&trace.list, 16, 4, 0.125);
    assert_near(step.serial, 2, 1e-9);
    assert_near(step.working, 3.5, 1e-9);
    assert_near(step.whole, 2 + 3 + 5 + 3 * 0.25, 1e-9);
}

TEST(teams_run_side_by_side_and_forks_in_turn) {
    written trace = {0};
    for (int fork = 0; fork < 2; fork++) {
        add_span(&trace, (pila_span){SPAN_FORK, .end = 10});
        add_loop(&trace, 0, 1, (pila_seats){0, 1, 1}, 1, 4);
        add_loop(&trace, 1, 1, (pila_seats){0, 2, 2}, 6, 1);
    }
    assert_near(model_step(&trace.list, 20, 2, 0).whole, 10, 1e-9);
}

TEST(only_a_loop_that_two_threads_shared_measures_a_meeting) {
    written trace = {0};
    const pila_seats two = {0, 2, 2};
    add_span(&trace, (pila_span){SPAN_FORK, .end = 100});
    add_span(&trace, (pila_span){SPAN_JOB, 0, 0, 1, two, 0, 3});
    add_span(&trace, (pila_span){SPAN_WAIT, 1, 0, 1, two, 0, 50});
    assert_that(isnan(measure_meeting(&trace.list)));
    add_span(&trace, (pila_span){SPAN_JOB, 0, 0, 2, two, 50, 53});
    add_span(&trace, (pila_span){SPAN_JOB, 1, 0, 2, two, 50, 54});
    add_span(&trace, (pila_span){SPAN_WAIT, 0, 0, 2, two, 53, 54.5});
    assert_near(measure_meeting(&trace.list), 0.5, 1e-9);
}

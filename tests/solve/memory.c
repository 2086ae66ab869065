/* Workspaces: what they allocate, and what happens when they cannot. */
#include "solve/batches.h"
#include "support/allocator.h"

static any_solver *const solvers[] = {PILA(solve), PILA(solve_reference)};

static pila_workspace *new_workspace(test_heap *heap) {
    pila_allocator allocator = heap_allocator(heap);
    pila_workspace *workspace = NULL;
    assert_ok(pila_workspace_create(&allocator, &workspace));
    return workspace;
}

TEST(a_warm_workspace_allocates_nothing_and_changes_no_result) {
    test_heap heap = {0};
    pila_workspace *workspace = new_workspace(&heap);
    size_t warm_requests = 0;
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        any_batch alone =
            random_batch(&random, trial < 2 ? 900 : 40 * (size_t)trial, trial < 2 ? 3000 : 500, 20);
        any_batch batch = copy_batch(&alone);
        batch.workspace = workspace;
        assert_ok(solvers[trial % 2](&alone));
        assert_ok(solvers[trial % 2](&batch));
        assert_that(same_batch(&batch, &alone));
        if (trial < 2) warm_requests = heap.requests;
        assert_count(heap.requests, warm_requests);
        end_batch(&batch);
        end_batch(&alone);
    }
    pila_workspace_destroy(workspace);
    assert_count(heap.bytes, 0);
}

/* Returns whether the request with this number was ever made. */
static bool survives_refusal(any_solver *solve, size_t request) {
    rng random = begin_trial(0);
    any_batch expected = random_batch(&random, 100, 200, 10);
    add_random_joints(&random, &expected, 30, 10);
    any_batch batch = copy_batch(&expected);
    test_heap heap = {0};
    batch.workspace = new_workspace(&heap);
    heap.fail_at = heap.requests + request;
    pila_status status = solve(&batch);
    if (heap.refusals) {
        assert_refused(status, PILA_ERROR_MEMORY, "memory");
        assert_that(same_batch(&batch, &expected));
        status = solve(&batch);
    }
    assert_ok(status);
    assert_ok(solve(&expected));
    assert_that(same_batch(&batch, &expected));
    pila_workspace_destroy(batch.workspace);
    assert_count(heap.bytes, 0);
    end_batch(&batch);
    end_batch(&expected);
    return heap.refusals > 0;
}

TEST(a_failed_allocation_writes_nothing_and_can_be_tried_again) {
    for (int which = 0; which < COUNT_OF(solvers); which++) {
        size_t request = 1;
        while (survives_refusal(solvers[which], request)) request++;
        assert_that(request > 1);
    }
}

TEST(a_workspace_that_cannot_be_made_is_null) {
    test_heap heap = {.fail_at = 1};
    pila_allocator allocator = heap_allocator(&heap);
    pila_workspace *workspace = NULL;
    assert_ok(pila_workspace_create(NULL, &workspace));
    pila_workspace_destroy(workspace);
    assert_refused(pila_workspace_create(&allocator, &workspace), PILA_ERROR_MEMORY, "memory");
    assert_that(!workspace);
    pila_workspace_destroy(workspace);
    allocator.release = NULL;
    assert_refused(pila_workspace_create(&allocator, &workspace), PILA_ERROR_ARGUMENT,
                   "allocator.release");
    assert_refused(pila_workspace_create(NULL, NULL), PILA_ERROR_ARGUMENT, "workspace");
}

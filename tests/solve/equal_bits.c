/* A batch's result depends on the order of its manifolds, and not on back ends, lanes or tiles. */
#include <string.h>

#include "solve/batches.h"

/* Two steps, so that the second starts from the impulses of the first. */
static any_batch solved_on(const any_batch *start, pila_backend backend) {
    any_batch batch = copy_batch(start);
    batch.settings.backend = backend;
    for (int step = 0; step < 2; step++) assert_ok(PILA(solve)(&batch));
    return batch;
}

static void assert_same_on_every_back_end(const any_batch *start) {
    any_batch scalar = solved_on(start, PILA_BACKEND_SCALAR);
    for (int backend = PILA_BACKEND_SIMD128; backend <= PILA_BACKEND_AVX512; backend++) {
        if (!pila_backend_available((pila_backend)backend)) continue;
        any_batch wide = solved_on(start, (pila_backend)backend);
        assert_that(same_batch(&wide, &scalar));
        end_batch(&wide);
    }
    end_batch(&scalar);
}

TEST(every_back_end_gives_the_same_bits) {
    for (int trial = 0; trial < 200; trial++) {
        rng random = begin_trial(trial);
        size_t bodies = trial % 50 == 49 ? 1500 : (size_t)trial;
        any_batch batch =
            random_batch(&random, bodies, (size_t)random_below(&random, 2 * (int)bodies + 1), 8);
        randomise_settings(&random, &batch.settings);
        if (trial % 5 == 3) gather_at_hub(&batch, 0);
        if (trial % 2) add_random_joints(&random, &batch, bodies, trial % 3 * 4);
        assert_same_on_every_back_end(&batch);
        end_batch(&batch);
    }
}

static void shuffle(rng *random, uint32_t *items, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = (uint32_t)random_below(random, (int)i + 1);
        items[i] = other == i ? i : items[other];
        items[other] = i;
    }
}

/* Shuffles many small batches into one, keeping only the order of each one's own manifolds. */
TEST(a_batch_gives_the_same_bits_in_any_lanes_and_among_any_others) {
    enum { PARTS = 150, BODIES = 9, MANIFOLDS = 12 };
    static any_batch parts[PARTS];
    static uint32_t rows[PARTS * BODIES], turns[PARTS * MANIFOLDS], places[PARTS][MANIFOLDS];
    for (int trial = 0; trial < 6; trial++) {
        rng random = begin_trial(trial);
        any_batch whole = new_batch(PARTS * BODIES, PARTS * MANIFOLDS);
        randomise_settings(&random, &whole.settings);
        shuffle(&random, rows, PARTS * BODIES);
        shuffle(&random, turns, PARTS * MANIFOLDS);
        for (size_t part = 0; part < PARTS; part++) {
            parts[part] = random_batch(&random, BODIES, MANIFOLDS, BODIES);
            parts[part].settings = whole.settings;
            for (size_t i = 0; i < BODIES * BODY_COLUMNS; i++)
                whole.bodies.x[i / BODIES * whole.bodies.count + rows[part * BODIES + i % BODIES]] =
                    parts[part].bodies.x[i];
        }
        int taken[PARTS] = {0};
        for (uint32_t place = 0; place < PARTS * MANIFOLDS; place++) {
            uint32_t part = turns[place] % PARTS;
            any_manifold *manifold = &whole.manifolds[place];
            *manifold = parts[part].manifolds[taken[part]];
            manifold->a = rows[part * BODIES + manifold->a];
            manifold->b = rows[part * BODIES + manifold->b];
            places[part][taken[part]++] = place;
        }
        assert_ok(PILA(solve)(&whole));
        for (size_t part = 0; part < PARTS; part++) {
            assert_ok(PILA(solve)(&parts[part]));
            for (size_t i = 0; i < BODIES; i++)
                assert_that(same_body(&parts[part], i, &whole, rows[part * BODIES + i]));
            for (size_t i = 0; i < MANIFOLDS; i++)
                assert_near(total_impulse_of(&whole.manifolds[places[part][i]]),
                            total_impulse_of(&parts[part].manifolds[i]), 0);
            end_batch(&parts[part]);
        }
        end_batch(&whole);
    }
}

TEST(points_that_are_not_in_use_are_neither_read_nor_written) {
    rng random = begin_trial(0);
    any_batch clean = random_batch(&random, 30, 60, 30), littered = copy_batch(&clean);
    for (size_t i = 0; i < 60; i++)
        for (int point = clean.manifolds[i].point_count; point < MOST_POINTS; point++)
            memset(&littered.manifolds[i].points[point], 0xff,
                   sizeof littered.manifolds[i].points[0]);
    assert_ok(PILA(solve)(&clean));
    assert_ok(PILA(solve)(&littered));
    for (size_t i = 0; i < 30; i++) assert_that(same_body(&clean, i, &littered, i));
    for (size_t i = 0; i < 60; i++)
        for (int point = clean.manifolds[i].point_count; point < MOST_POINTS; point++)
            assert_that(isnan(littered.manifolds[i].points[point].total_impulse));
    end_batch(&clean);
    end_batch(&littered);
}

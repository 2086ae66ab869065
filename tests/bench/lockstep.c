/* The comparison of back ends catches one wrong bit anywhere, and says where it is. */
#include "measure/lockstep.h"
#include "measure/reference.h"
#include "support/check.h"

#include <string.h>

enum { VICTIM = 17 };

/* A heap on the scalar back end and on the widest, in mid-impact. */
typedef struct pair {
    scene scene;
    pila_settings settings;
    sim scalar, wide;
} pair;

static pair make_pair(int dimension) {
    pair pair = {.settings = sim_settings_default()};
    assert_that(scene_build(&pair.scene, scene_find("mixed"), dimension, 40));
    assert_ok(sim_create(&pair.wide, &pair.scene, &pair.settings));
    pair.settings.backend = PILA_BACKEND_SCALAR;
    assert_ok(sim_create(&pair.scalar, &pair.scene, &pair.settings));
    for (int step = 0; step < 60; step++) {
        assert_ok(sim_step(&pair.scalar));
        assert_ok(sim_step(&pair.wide));
    }
    return pair;
}

static void free_pair(pair *pair) {
    sim_destroy(&pair->scalar);
    sim_destroy(&pair->wide);
    scene_free(&pair->scene);
}

static void flip_bit(float *value, int bit) {
    uint32_t bits;
    memcpy(&bits, value, sizeof bits);
    bits ^= 1u << bit;
    memcpy(value, &bits, sizeof bits);
}

static void assert_named(const findings *findings, int part, size_t body, const char *field) {
    assert_count(findings->first.step, findings->step);
    assert_count(findings->first.part, part);
    assert_count(findings->first.body, body);
    assert_string_equal(findings->first.field, field);
    assert_that(findings->differs[part]);
}

static void plant_in_velocity(int dimension, motion_field field) {
    pair pair = make_pair(dimension);
    findings findings = {.step = 60};
    compare_worlds(&findings, &pair.scalar, &pair.wide);
    assert_count(findings.first.step, 0);

    scene_motion m;
    assert_ok(sim_get_motion(&pair.wide, VICTIM, &m));
    float *values[] = {&m.velocity.x, &m.velocity.y, &m.velocity.z,
                       &m.spin.x,     &m.spin.y,     &m.spin.z};
    flip_bit(values[field - FIELD_VX], 0);
    assert_ok(sim_set_velocity(&pair.wide, VICTIM, m.velocity, m.spin));
    compare_worlds(&findings, &pair.scalar, &pair.wide);
    assert_named(&findings, PILA_STAGE_SOLVE, VICTIM, field_names[field]);
    assert_that(findings.differs[PART_STEP]);
    assert_below(findings.greatest[PILA_STAGE_SOLVE], 4e-6);
    free_pair(&pair);
}

TEST(one_bit_of_any_velocity_in_a_world_is_caught) {
    const motion_field flat[] = {FIELD_VX, FIELD_VY, FIELD_WZ};
    for (int i = 0; i < COUNT_OF(flat); i++) plant_in_velocity(2, flat[i]);
    for (motion_field field = FIELD_VX; field < FIELD_COUNT; field++) plant_in_velocity(3, field);
}

TEST(one_bit_of_any_matrix_entry_is_caught_even_the_sign_of_a_zero) {
    pair pair = make_pair(3);
    instances expected = instances_create(&pair.scalar), got = instances_create(&pair.wide);
    instances_write(&expected, &pair.scalar, 0.5f);
    instances_write(&got, &pair.wide, 0.5f);
    float *second_sphere = (float *)got.groups[sim_group(SCENE_SPHERE, true)].data + 16;
    for (int i = 0; i < 32; i++) {
        findings findings = {.step = 1};
        flip_bit(&second_sphere[i / 2], i % 2 * 31);
        compare_instances(&findings, &pair.scalar, &expected, &got);
        assert_named(&findings, PART_INSTANCES, pair.scene.count - 40 + 4, "matrix");
        flip_bit(&second_sphere[i / 2], i % 2 * 31);
    }
    instances_free(&expected);
    instances_free(&got);
    free_pair(&pair);
}

TEST(one_bit_of_any_column_of_a_batch_is_caught) {
    pair pair = make_pair(3);
    batch expected = batch_from_sim(&pair.scene, &pair.scalar, &pair.settings);
    batch got = batch_clone(&expected);
    for (int field = 0; field < FIELD_COUNT; field++) {
        findings findings = {.step = 1};
        batch_reset(&got, &expected);
        flip_bit(&got.motions.columns[field][VICTIM], 0);
        compare_batches(&findings, &expected, &got);
        assert_named(&findings, PART_BATCH, VICTIM, field_names[field]);
    }
    reference_errors errors = {0};
    got.motions.columns[FIELD_VY][VICTIM] += 0.25f;
    add_solve_errors(&errors, &expected, &got);
    assert_near(errors.velocity, 0.25, 1e-6);
    assert_near(errors.position, 0, 0);
    batch_free(&expected);
    batch_free(&got);
    free_pair(&pair);
}

/* A wrong normal, a lost contact or a cold start would each let the column move. */
TEST(a_batch_taken_from_a_resting_column_holds_it_up) {
    for (int dimension = 2; dimension <= 3; dimension++) {
        scene scene;
        sim sim;
        pila_settings settings = sim_settings_default();
        assert_that(scene_build(&scene, scene_find("stack"), dimension, 4));
        assert_ok(sim_create(&sim, &scene, &settings));
        for (int step = 0; step < 120; step++) assert_ok(sim_step(&sim));
        batch batch = batch_from_sim(&scene, &sim, &settings);
        assert_count(batch.manifold_count, 4);
        assert_ok(batch_solve(&batch, &settings, NULL, false));
        for (size_t body = 0; body < scene.count; body++)
            assert_near(batch.motions.columns[FIELD_VY][body], 0, 1e-3);
        batch_free(&batch);
        sim_destroy(&sim);
        scene_free(&scene);
    }
}

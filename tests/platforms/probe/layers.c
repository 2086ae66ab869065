/* Interpolation and the batch solver, over columns of random bodies. */
#include "probe.h"

#include "scenes/random.h"

#include <stdlib.h>

enum { X, Y, Z, QX, QY, QZ, QW, VX, VY, VZ, WX, WY, WZ, INVERSE_MASS, COLUMNS };

typedef struct columns {
    float *of[COLUMNS];
    size_t count;
} columns;

/* In 2D, WY serves as the angle. A first few are drawn and then repeated, to spare emulators. */
static columns random_columns(size_t count, uint64_t seed) {
    const size_t drawn = 997;
    columns made = {.count = count};
    float *floats = allocate(count * COLUMNS, sizeof(float));
    for (size_t column = 0; column < COLUMNS; column++) made.of[column] = floats + column * count;
    generator random = {seed};
    for (size_t i = 0; i < count && i < drawn; i++) {
        for (int column = 0; column < COLUMNS; column++) made.of[column][i] = random_angle(&random);
        pila_quat q = random_rotation(&random);
        made.of[QX][i] = q.x, made.of[QY][i] = q.y, made.of[QZ][i] = q.z, made.of[QW][i] = q.w;
        made.of[INVERSE_MASS][i] = random_between(&random, 0.5f, 2);
    }
    for (int column = 0; column < COLUMNS; column++)
        for (size_t i = drawn; i < count; i++) made.of[column][i] = made.of[column][i - drawn];
    return made;
}

static pila2_poses flat_poses(const columns *from) {
    return (pila2_poses){.x = from->of[X], .y = from->of[Y], .angle = from->of[WY]};
}

static pila3_poses solid_poses(const columns *from) {
    float *const *of = from->of;
    return (pila3_poses){of[X], of[Y], of[Z], of[QX], of[QY], of[QZ], of[QW], 0, 0};
}

outcome run_interpolation(const trial *trial, int dimension, conditions conditions) {
    columns previous = random_columns(trial->size, 1), current = random_columns(trial->size, 2);
    pila2_interpolation flat = pila2_interpolation_default();
    pila3_interpolation solid = pila3_interpolation_default();
    flat.previous = flat_poses(&previous), flat.current = flat_poses(&current);
    solid.previous = solid_poses(&previous), solid.current = solid_poses(&current);
    flat.count = solid.count = trial->size;
    flat.alpha = solid.alpha = 0.3f;
    flat.backend = solid.backend = conditions.backend;
    pila_instance_buffer buffer = {.capacity = trial->size};
    buffer.data = allocate(trial->size, 16 * sizeof(float));

    enter_conditions(conditions);
    require(dimension == 2 ? pila2_interpolate(&flat, &buffer)
                           : pila3_interpolate(&solid, &buffer));
    leave_conditions(conditions);

    outcome outcome = {.matrices = digest(0, buffer.data, trial->size * 16 * sizeof(float))};
    free(buffer.data);
    free(previous.of[0]);
    free(current.of[0]);
    return outcome;
}

/* In both dimensions each body presses on the next. */
static void solve_flat(const columns *bodies, pila_settings settings) {
    float *const *of = bodies->of;
    pila2_batch batch = pila2_batch_default();
    batch.settings = settings;
    batch.bodies =
        (pila2_bodies){bodies->count,    of[X],           of[Y], of[WY], of[VX], of[VY], of[WZ],
                       of[INVERSE_MASS], of[INVERSE_MASS]};
    batch.manifold_count = bodies->count - 1;
    batch.manifolds = allocate(batch.manifold_count, sizeof *batch.manifolds);
    for (uint32_t i = 0; i < batch.manifold_count; i++)
        batch.manifolds[i] = (pila2_manifold){.a = i,
                                              .b = i + 1,
                                              .normal = {0.6f, 0.8f},
                                              .friction = 0.5f,
                                              .restitution = 0.25f,
                                              .point_count = 1,
                                              .points = {{{of[X][i], of[Y][i + 1]}, -0.01f, 0, 0}}};
    require(pila2_solve(&batch));
    free(batch.manifolds);
}

static void solve_solid(const columns *bodies, pila_settings settings) {
    float *const *of = bodies->of;
    const float *inverse = of[INVERSE_MASS];
    pila3_batch batch = pila3_batch_default();
    batch.settings = settings;
    batch.bodies = (pila3_bodies){bodies->count, of[X],  of[Y],   of[Z],   of[QX],  of[QY],
                                  of[QZ],        of[QW], of[VX],  of[VY],  of[VZ],  of[WX],
                                  of[WY],        of[WZ], inverse, inverse, inverse, inverse};
    batch.manifold_count = bodies->count - 1;
    batch.manifolds = allocate(batch.manifold_count, sizeof *batch.manifolds);
    for (uint32_t i = 0; i < batch.manifold_count; i++)
        batch.manifolds[i] =
            (pila3_manifold){.a = i,
                             .b = i + 1,
                             .normal = {0, 0.6f, 0.8f},
                             .friction = 0.5f,
                             .restitution = 0.25f,
                             .point_count = 1,
                             .points = {{{of[X][i], of[Y][i + 1], of[Z][i]}, -0.01f, 0, 0}}};
    require(pila3_solve(&batch));
    free(batch.manifolds);
}

outcome run_batch(const trial *trial, int dimension, conditions conditions) {
    columns bodies = random_columns(trial->size, 3);
    pila_settings settings = pila_settings_default();
    settings.backend = conditions.backend;

    enter_conditions(conditions);
    for (int step = 0; step < trial->steps; step++) {
        settings.solver = step % 2 ? PILA_SOLVER_PLAIN : PILA_SOLVER_SOFT;
        (dimension == 2 ? solve_flat : solve_solid)(&bodies, settings);
    }
    leave_conditions(conditions);

    outcome outcome = {.state = digest(0, bodies.of[0], trial->size * COLUMNS * sizeof(float))};
    free(bodies.of[0]);
    return outcome;
}

/* A world that shares its steps through OpenMP, in place of the built-in pool, and ends with the
 * same bits as on one thread. Build it with -fopenmp. */
#include <pila/pila.h>
#include <stdio.h>
#include <stdlib.h>

static void must(pila_status status) {
    if (status == PILA_OK) return;
    fprintf(stderr, "%s\n", pila_last_error());
    exit(EXIT_FAILURE);
}

static void run_with_openmp(void *context, pila_job *job, void *argument, int count) {
    ++*(long *)context;
#pragma omp parallel for num_threads(count)
    for (int i = 0; i < count; i++) job(argument, i);
}

static void drop_boxes(pila3_world *world) {
    pila3_body_def def = pila3_body_def_default();
    for (int i = 0; i < 4000; i++) {
        int x = i % 20, z = i / 20 % 20, y = i / 400;
        def.position =
            (pila_vec3){1.2f * (float)x + 0.1f * (float)y, 2 + 1.1f * (float)y, 1.2f * (float)z};
        must(pila3_body_create(world, &def, &(pila_body){0}));
    }
    def = pila3_body_def_default();
    def.type = PILA_BODY_STATIC;
    def.shape = pila3_box(100, 1, 100);
    must(pila3_body_create(world, &def, &(pila_body){0}));
}

static uint64_t hash_after_a_second(const pila3_world_def *def) {
    pila3_world *world;
    must(pila3_world_create(def, &world));
    drop_boxes(world);
    for (int step = 0; step < 60; step++) must(pila3_world_step(world));
    uint64_t hash;
    must(pila3_world_get_hash(world, &hash));
    pila3_world_destroy(world);
    return hash;
}

int main(void) {
    pila3_world_def def = pila3_world_def_default();
    uint64_t alone = hash_after_a_second(&def);

    long runs = 0;
    def.settings.threads = 4;
    def.jobs = (pila_job_system){.run = run_with_openmp, .context = &runs};
    uint64_t shared = hash_after_a_second(&def);

    printf("OpenMP ran %ld times; the hash is %s\n", runs,
           shared == alone ? "the same" : "different");
    return shared == alone ? EXIT_SUCCESS : EXIT_FAILURE;
}

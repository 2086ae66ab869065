/* Prints the back end that this CPU gets, then a line for each trial. Fails if a back end, a count
 * of threads or the caller's rounding mode alters an outcome. */
#include "probe.h"

#include <fenv.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* They are small, since most platforms are emulated. */
static const trial trials[] = {
    {"pyramid", run_world, 8, 50},          /* rests, and falls asleep */
    {"pyramids", run_world, 5, 2},          /* has tiles enough to share among threads */
    {"mixed", run_world, 60, 80},           /* has every pair of shapes */
    {"stirred", run_world, 40, 80},         /* has a kinematic body */
    {"wall", run_world, 4, 50},             /* has a fast body */
    {"terrain", run_world, 24, 70},         /* has a mesh, or a chain */
    {"ragdolls", run_world, 3, 60},         /* has limits, cones and friction in joints */
    {"chains", run_world, 2, 20},           /* has pivots that are solved directly */
    {"geometry", run_geometry, 20, 50},     /* has the other shapes, and every material */
    {"batch", run_batch, 100, 3},           /* solves with no world */
    {"poses", run_interpolation, 66000, 1}, /* writes enough to bypass the cache */
};

void stop(const char *why) {
    fprintf(stderr, "%s\n", why);
    exit(1);
}

void require(pila_status status) {
    if (status != PILA_OK) stop(pila_last_error());
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) stop("out of memory");
    return memory;
}

#if defined(FE_UPWARD)
void enter_conditions(conditions conditions) {
    if (conditions.round_upward) fesetround(FE_UPWARD);
}

void leave_conditions(conditions conditions) {
    if (conditions.round_upward && fegetround() != FE_UPWARD) stop("the rounding mode was lost");
    fesetround(FE_TONEAREST);
}
#else
void enter_conditions(conditions conditions) { (void)conditions; }
void leave_conditions(conditions conditions) { (void)conditions; }
#endif

/* FNV-1a by words, folded so that high bits, such as two changed signs, cannot cancel. */
uint64_t digest(uint64_t so_far, const void *data, size_t size) {
    for (size_t offset = 0; offset < size; offset += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)data + offset, sizeof word);
        so_far = (so_far ^ word) * 0x100000001b3u;
        so_far ^= so_far >> 32;
    }
    return so_far;
}

static void print(FILE *to, const trial *trial, int dimension, outcome outcome) {
    fprintf(to,
            "%dD %-8s state %016" PRIx64 " matrices %016" PRIx64 " rays %016" PRIx64
            " saved %016" PRIx64 "\n",
            dimension, trial->name, outcome.state, outcome.matrices, outcome.rays, outcome.saved);
}

static bool run_everywhere(const trial *trial, int dimension) {
    outcome usual = trial->run(trial, dimension, (conditions){PILA_BACKEND_AUTO, 1, false});
    print(stdout, trial, dimension, usual);
    bool agree = true;
    for (pila_backend backend = PILA_BACKEND_SCALAR; backend <= PILA_BACKEND_AVX512; backend++) {
        if (!pila_backend_available(backend)) continue;
        outcome other = trial->run(trial, dimension, (conditions){backend, 3, true});
        if (memcmp(&usual, &other, sizeof usual) == 0) continue;
        fprintf(stderr, "differs on %s, with 3 threads, rounding up: ", pila_backend_name(backend));
        print(stderr, trial, dimension, other);
        agree = false;
    }
    return agree;
}

/* Messages go through each C library's own printf, and a variable for each thread. */
static void print_a_refusal(void) {
    pila3_world_def def = pila3_world_def_default();
    def.settings.substeps = -3;
    pila3_world *world;
    if (pila3_world_create(&def, &world) == PILA_OK) stop("a negative count was accepted");
    puts(pila_last_error());
}

int main(void) {
    printf("back end: %s\n", pila_backend_name(pila_backend_widest()));
    print_a_refusal();
    bool agree = true;
    for (int dimension = 2; dimension <= 3; dimension++)
        for (size_t i = 0; i < sizeof trials / sizeof *trials; i++)
            agree &= run_everywhere(&trials[i], dimension);
    return !agree;
}

/* For libFuzzer: any bytes are either refused with one error, or make a scene that Pila accepts and
 * that is saved and read back unchanged. */
#include "files/scene_file.h"
#include "scenes/sim.h"

#include <stdlib.h>
#include <string.h>

static void require(bool holds, const char *otherwise) {
    if (holds) return;
    fprintf(stderr, "%s\n", otherwise);
    abort();
}

static void count_errors(void *errors, bool is_error, const char *message) {
    *(int *)errors += is_error;
    for (const char *c = message; *c; c++)
        require((unsigned char)*c >= ' ', "a message holds a control character");
}

/* Every field, bit for bit. Padding may hold anything, and there is some around the last few. */
static bool same_body(const scene_body *a, const scene_body *b) {
    _Static_assert(sizeof(scene_body) - offsetof(scene_body, is_sensor) <= _Alignof(scene_body),
                   "is_sensor must be the last field");
    return memcmp((void *)a, (void *)b, offsetof(scene_body, first_step)) == 0 &&
           a->first_step == b->first_step && a->last_step == b->last_step &&
           a->filter.category == b->filter.category && a->filter.mask == b->filter.mask &&
           a->is_sensor == b->is_sensor;
}

static bool same_bodies(const scene *a, const scene *b) {
    for (size_t i = 0; i < a->count; i++)
        if (!same_body(&a->bodies[i], &b->bodies[i])) return false;
    return true;
}

static void check_round_trip(const scene *first) {
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    scene_write(first, file);
    fclose(file);
    scene second;
    int errors = 0;
    require(scene_parse(&second, text, size, 0, (listener){count_errors, &errors}), text);
    require(second.dimension == first->dimension && second.count == first->count &&
                same_bodies(first, &second),
            "a saved scene came back changed");
    scene_free(&second);
    free(text);
}

static void check_accepted(const scene *scene) {
    sim sim;
    pila_settings settings = sim_settings_default();
    pila_status status = sim_create(&sim, scene, &settings);
    require(status == PILA_OK, pila_last_error());
    sim_destroy(&sim);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    scene scene;
    int errors = 0;
    bool is_read = scene_parse(&scene, bytes, size, 0, (listener){count_errors, &errors});
    require(errors == !is_read, "a refusal has exactly one error, and a success none");
    if (is_read) {
        check_round_trip(&scene);
        check_accepted(&scene);
    }
    scene_free(&scene);
    return 0;
}

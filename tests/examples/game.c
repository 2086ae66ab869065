/* The game that the manual's fragments run in. The argument names the fragment. */
#include "fragments.h"
#include "prelude.h"

enum { STATIC_CUBES = 64, FRAMES = 10 };

pila3_world *world;
pila_body body, player;
pila3_character walker;
pila_frame frame;
bool running = true;
pila_vec3 eye = {0, 2, -5}, forward = {0, 0, 1}, picked_point = {0.5f, 1, 0}, pointer = {1, 2, 0};
uint64_t now = 6, late_step = 3;
int cube_mesh;

static _Noreturn void fail(const char *why) {
    fprintf(stderr, "%s\n", why);
    exit(EXIT_FAILURE);
}

double seconds_since_last_frame(void) {
    static int frames;
    running = ++frames < FRAMES;
    return 1.0 / 50;
}

bool jump_pressed(void) { return true; }
void open_door(uint64_t door) { (void)door; }
void play_thud(pila_vec3 where, float loudness) { (void)where, (void)loudness; }
void leave_mark(pila_vec3 where, pila_vec3 normal) { (void)where, (void)normal; }
void apply_inputs(uint64_t step) { (void)step; }
void place_entity(uint64_t entity, pila3_pose pose) { (void)entity, (void)pose; }

void step_my_engine(void *transforms, size_t count, double seconds) {
    (void)transforms, (void)count, (void)seconds;
}

void add_debug_line(void *context, pila_vec3 start, pila_vec3 end, uint32_t colour) {
    (void)context, (void)start, (void)end, (void)colour;
}

void *map_gpu_buffer(size_t bytes) { return malloc(bytes); }

void draw_instanced(int mesh, const float *instances, size_t count) {
    (void)mesh;
    for (size_t i = 0; i < count; i++)
        if (instances[16 * i + 15] != 1) fail("an instance that is drawn is not a matrix");
}

/* Every upload must come from one array, at the offset that it has in the buffer. */
void glBufferSubData(int target, size_t offset, size_t size, const void *data) {
    static uintptr_t array;
    if (!array) array = (uintptr_t)data - offset;
    if ((uintptr_t)data != array + offset) fail("an upload comes from the wrong place");
    draw_instanced(target, data, size / sizeof(float[16]));
}

static pila_body add_cube(pila_body_type type, pila_vec3 position) {
    pila3_body_def def = pila3_body_def_default();
    def.type = type;
    def.position = position;
    pila_body cube = {0};
    pila3_body_create(world, &def, &cube);
    return cube;
}

/* The bodies that move come last, so that a partial upload does not start at zero. */
static void set_the_scene(void) {
    pila3_world_def def = pila3_world_def_default();
    pila3_world_create(&def, &world);
    for (int i = 0; i < STATIC_CUBES; i++) add_cube(PILA_BODY_STATIC, (pila_vec3){(float)i, 0, 0});
    body = add_cube(PILA_BODY_DYNAMIC, (pila_vec3){0, 1.5f, 0});
    player = add_cube(PILA_BODY_DYNAMIC, (pila_vec3){3, 1, 0});
    pila3_world_step(world);

    walker = pila3_character_default();
    walker.position = (pila_vec3){4, 1.5f, 0};
    walker.translation = (pila_vec3){-1, -0.2f, 0}; /* into the player */
    pila3_world_move_characters(world, &walker, 1);
}

#define DECLARE(name) void fragment_##name(void);
FOR_EACH_FRAGMENT(DECLARE)

#define LIST(name) {#name, fragment_##name},
static const struct {
    const char *name;
    void (*run)(void);
} fragments[] = {FOR_EACH_FRAGMENT(LIST)};

int main(int argc, char **argv) {
    for (size_t i = 0; argc == 2 && i < sizeof fragments / sizeof fragments[0]; i++) {
        if (strcmp(fragments[i].name, argv[1]) != 0) continue;
        set_the_scene();
        fragments[i].run();
        /* Fragments leave out their checks. */
        if (*pila_last_error()) fail(pila_last_error());
        return EXIT_SUCCESS;
    }
    fail("give the name of a fragment");
}

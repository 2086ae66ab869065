/* Clear the table: a cannon has a few shells to blow a wall of crates into a pit.
 *
 * The program plays by itself. Before each shot it tries several aims and rolls each one back, then
 * fires the best, which must turn out exactly as it did in the trial. Give it a file name to get
 * the opening position as an SVG drawing. */
#include <pila/pila.h>
#include <stdio.h>
#include <stdlib.h>

enum { COLUMNS = 6, ROWS = 4, CRATES = COLUMNS * ROWS, SHELLS = 8, TURN_STEPS = 180 };
enum { SCENERY = 1, FENCE = 2, CRATE = 4, SHELL = 8 }; /* categories */
enum { PLAIN_MESH, SCORCHED_MESH };                    /* instance groups */

static const pila_vec3 CANNON = {0, 4, 0};

/* A snapshot holds the world alone, so whatever else a turn changes is rolled back by copying. */
typedef struct game {
    pila3_world *world;
    pila_body crates[CRATES], shell;
    bool sunk[CRATES];
    int score;
} game;

static void must(pila_status status) {
    if (status == PILA_OK) return;
    fprintf(stderr, "%s\n", pila_last_error());
    exit(EXIT_FAILURE);
}

static pila_vec3 way_between(pila_vec3 from, pila_vec3 to, float factor) {
    return (pila_vec3){(to.x - from.x) * factor, (to.y - from.y) * factor,
                       (to.z - from.z) * factor};
}

static pila_vec3 position_of(const game *play, pila_body body) {
    pila3_body_state state;
    must(pila3_body_get_state(play->world, body, &state));
    return state.position;
}

static pila3_body_def scenery(pila3_shape shape, pila_vec3 position) {
    pila3_body_def def = pila3_body_def_default();
    def.type = PILA_BODY_STATIC;
    def.shape = shape;
    def.position = position;
    def.group = PILA_GROUP_NONE;
    return def;
}

static void build_scenery(game *play) {
    pila3_body_def table = scenery(pila3_box(0.6f, 0.1f, 2), (pila_vec3){10, 1.9f, 0});
    pila3_body_def fence = scenery(pila3_box(0.1f, 4, 6), (pila_vec3){7, 3, 0});
    fence.filter = (pila_filter){.category = FENCE, .mask = CRATE}; /* shells fly through it */
    pila3_body_def pit = scenery(pila3_box(100, 2, 100), (pila_vec3){10, -3, 0});
    pit.sensor = true;
    pit.filter.mask = CRATE;
    must(pila3_body_create_many(play->world, (pila3_body_def[]){table, fence, pit}, 3, NULL));
}

static void build_wall(game *play) {
    pila3_body_def defs[CRATES];
    for (int i = 0; i < CRATES; i++) {
        int row = i / COLUMNS, column = i % COLUMNS;
        defs[i] = pila3_body_def_default();
        defs[i].shape = pila3_box(0.25f, 0.25f, 0.25f);
        defs[i].position = (pila_vec3){10, 2.25f + 0.5f * (float)row, 0.6f * (float)column - 1.5f};
        defs[i].mass = 10;
        defs[i].filter.category = CRATE;
        defs[i].user = (uint64_t)i;
    }
    must(pila3_body_create_many(play->world, defs, CRATES, play->crates));
}

/* Whether a shell, flying straight, would reach this crate before anything else. */
static bool has_clear_shot(const game *play, int crate) {
    pila_query_filter as_shell = pila_query_filter_default();
    as_shell.filter.category = SHELL;
    pila3_ray ray = {CANNON, way_between(CANNON, position_of(play, play->crates[crate]), 1)};
    pila3_ray_hit hit;
    must(pila3_world_cast_sphere(play->world, ray, 0.1f, &as_shell, &hit));
    return hit.body.id == play->crates[crate].id;
}

static void fire_at(game *play, int crate) {
    pila3_body_def def = pila3_body_def_default();
    def.shape = pila3_sphere(0.1f);
    def.position = CANNON;
    def.linear_velocity = way_between(CANNON, position_of(play, play->crates[crate]), 1);
    def.gravity_scale = 0;
    def.filter.category = SHELL;
    def.reports = PILA_REPORT_HIT;
    must(pila3_body_create(play->world, &def, &play->shell));
}

static void explode(game *play, pila_vec3 centre) {
    pila_query_filter only_crates = pila_query_filter_default();
    only_crates.filter.mask = CRATE;
    pila_body caught[CRATES];
    pila_body_list list = {.bodies = caught, .capacity = CRATES};
    pila3_pose blast = {centre, {0, 0, 0, 1}};
    must(pila3_world_overlap_shape(play->world, pila3_sphere(0.8f), blast, &only_crates, &list));
    for (size_t i = 0; i < list.count; i++) {
        pila_vec3 push = way_between(centre, position_of(play, caught[i]), 100);
        must(pila3_body_apply_impulse(play->world, caught[i], push));
        must(pila3_body_set_group(play->world, caught[i], SCORCHED_MESH));
    }
    must(pila3_body_destroy(play->world, play->shell));
}

static void follow_events(game *play) {
    pila3_events happened;
    must(pila3_world_get_events(play->world, &happened));
    for (size_t i = 0; i < happened.event_count; i++) {
        const pila_event *event = &happened.events[i];
        if (event->kind != PILA_EVENT_SENSOR_ENTERED) continue;
        must(pila3_body_set_enabled(play->world, event->b, false));
        play->sunk[event->user_b] = true;
        play->score++;
    }
    /* Only the shell asks for hits, and its first is its last. */
    if (happened.hit_count > 0) explode(play, happened.hits[0].point);
}

/* Returns the hash of the world afterwards. */
static uint64_t take_turn(game *play, int crate) {
    fire_at(play, crate);
    for (int step = 0; step < TURN_STEPS; step++) {
        must(pila3_world_step(play->world));
        follow_events(play);
    }
    if (pila3_body_exists(play->world, play->shell))
        must(pila3_body_destroy(play->world, play->shell));
    uint64_t hash;
    must(pila3_world_get_hash(play->world, &hash));
    return hash;
}

typedef struct plan {
    int crate, score;
    uint64_t hash;
} plan;

static plan try_every_aim(const game *play, pila_snapshot **snapshot) {
    plan best = {.crate = -1, .score = -1};
    must(pila3_world_capture(play->world, snapshot));
    for (int crate = 0; crate < CRATES; crate++) {
        if (play->sunk[crate] || !has_clear_shot(play, crate)) continue;
        game trial = *play;
        uint64_t hash = take_turn(&trial, crate);
        if (trial.score > best.score) best = (plan){crate, trial.score, hash};
        must(pila3_world_restore(play->world, *snapshot));
    }
    return best;
}

/* As the cannon sees it. */
static void write_line(void *file, pila_vec3 from, pila_vec3 to, uint32_t colour) {
    fprintf(file, "<path d='M%g %gL%g %g' stroke='#%06x'/>\n", from.z, -from.y, to.z, -to.y,
            (unsigned)colour);
}

static bool write_drawing(const game *play, const char *name) {
    FILE *file = fopen(name, "w");
    if (!file) return false;
    fputs("<svg xmlns='http://www.w3.org/2000/svg' viewBox='-7 -8 14 10' stroke-width='0.02'>\n",
          file);
    must(pila3_world_draw_lines(play->world, PILA_DEBUG_SHAPES | PILA_DEBUG_CONTACTS, write_line,
                                file));
    fputs("</svg>\n", file);
    return fclose(file) == 0;
}

static bool play_to_the_end(game *play) {
    pila_snapshot *snapshot = NULL;
    bool as_planned = true;
    for (int shell = 1; shell <= SHELLS && play->score < CRATES && as_planned; shell++) {
        plan best = try_every_aim(play, &snapshot);
        as_planned = best.crate >= 0 && take_turn(play, best.crate) == best.hash;
        printf("shell %d: %d of %d crates sunk\n", shell, play->score, CRATES);
    }
    pila_snapshot_destroy(snapshot);
    return as_planned && play->score == CRATES;
}

int main(int argc, char **argv) {
    game play = {0};
    pila3_world_def def = pila3_world_def_default();
    must(pila3_world_create(&def, &play.world));
    build_scenery(&play);
    build_wall(&play);
    must(pila3_world_step(play.world));

    bool drawn = argc < 2 || write_drawing(&play, argv[1]);
    if (!drawn) perror(argv[1]);
    bool won = drawn && play_to_the_end(&play);
    puts(won ? "the table is clear" : "the game is lost");
    pila3_world_destroy(play.world);
    return won ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* Threads change no bit, and worlds and queries may run side by side. */
#include <pthread.h>
#include <stdlib.h>

#include "support/allocator.h"
#include "support/digest.h"
#include "support/large_scenes.h"
#include "support/saving.h"

enum { STEPS = 8 };

typedef void scene_builder(any_world *world);

static void add_giant_island(any_world *world) { add_wall(world, 420, 16); }
static void add_small_islands(any_world *world) { add_village(world, 1000); }
static void add_churn(any_world *world) { add_jumble(world, 2500, 4); }

/* One island, whose bodies all lie on a hub that is itself on thousands of tiles. */
static void add_giant_hub(any_world *world) {
    add_tiles(world, 60, NULL);
    add(world, slab_def(grid_half_width(80, 0.75)));
    add_crates(world, 80, 0.5, NULL);
}

/* Large islands that get teams of several sizes, with middling and small ones beside them. */
static void add_uneven_islands(any_world *world) {
    const int widths[] = {300, 150, 140, 70, 40, 10, 3};
    add(world, static_at(box(1000, 0.5, 10), along_y(-0.5)));
    for (int wall = 0, x = -400; wall < COUNT_OF(widths); x += widths[wall++] + 2)
        for (int row = 0; row < 12; row++)
            for (int i = 0; i < widths[wall] - row; i++)
                add_cube(world, xyz(x + i + 0.5 * row, row + 0.5, 0));
}

static scene_builder *const builders[] = {add_giant_island, add_small_islands, add_churn,
                                          add_giant_hub, add_uneven_islands};

static any_world *new_threaded_world(int threads, pila_job_system jobs, scene_builder *build) {
    world_def def = test_world_def();
    def.settings.threads = threads;
    def.settings.sleep = true;
    def.jobs = jobs;
    any_world *world = make_world(def);
    build(world);
    return world;
}

static uint64_t digest_instances(const any_world *world) {
    size_t count = stats_of(world).bodies, size = count * 16 * sizeof(float);
    pila_instance_buffer buffer = {.data = malloc(size), .capacity = count};
    assert_ok(PILA(world_write_instances)(world, 0, 0.5f, &buffer));
    uint64_t digest = digest_floats(buffer.data, size);
    free(buffer.data);
    return digest;
}

/* Steps the world, sums up its hash, events and matrices, and destroys it. */
static uint64_t outcome_of(any_world *world) {
    uint64_t digest = 0;
    for (int step = 0; step < STEPS; step++) {
        run_steps(world, 1);
        digest += digest_events(world, 0);
    }
    digest += hash_of(world) + digest_instances(world);
    end_world(world);
    return digest;
}

static uint64_t outcome_on_one_thread(int scene) {
    static uint64_t outcomes[COUNT_OF(builders)];
    if (!outcomes[scene])
        outcomes[scene] = outcome_of(new_threaded_world(1, (pila_job_system){0}, builders[scene]));
    return outcomes[scene];
}

TEST(any_number_of_threads_gives_the_same_bits) {
    const int counts[] = {2, 3, 16};
    for (int scene = 0; scene < COUNT_OF(builders); scene++) {
        for (int i = 0; i < COUNT_OF(counts); i++) {
            describe_case("scene %d on %d threads", scene, counts[i]);
            any_world *world = new_threaded_world(counts[i], (pila_job_system){0}, builders[scene]);
            assert_that(outcome_of(world) == outcome_on_one_thread(scene));
        }
    }
}

typedef struct host {
    bool reverses;
    int most_jobs;
} host;

static void run_one_after_another(void *context, pila_job *job, void *argument, int count) {
    host *self = context;
    if (count > self->most_jobs) self->most_jobs = count;
    for (int i = 0; i < count; i++) job(argument, self->reverses ? count - 1 - i : i);
}

TEST(a_host_may_run_the_jobs_one_after_another_in_any_order) {
    for (int trial = 0; trial < 2 * COUNT_OF(builders); trial++) {
        describe_case("trial %d", trial);
        host self = {.reverses = trial % 2};
        int threads = trial % 2 ? 4 : PILA_MAX_THREADS;
        pila_job_system jobs = {run_one_after_another, &self};
        assert_that(outcome_of(new_threaded_world(threads, jobs, builders[trial / 2])) ==
                    outcome_on_one_thread(trial / 2));
        assert_between(self.most_jobs, 2, threads);
    }
}

TEST(the_number_of_threads_may_change_between_steps) {
    any_world *steady = new_threaded_world(1, (pila_job_system){0}, add_churn);
    any_world *changing = new_threaded_world(2, (pila_job_system){0}, add_churn);
    const int counts[] = {3, 1, 5, 2};
    for (int i = 0; i < COUNT_OF(counts); i++) {
        assert_step_alike(steady, changing, 2);
        pila_settings settings = settings_of(changing);
        settings.threads = counts[i];
        assert_ok(PILA(world_set_settings)(changing, &settings));
    }
    end_world(steady);
    end_world(changing);
}

static _Thread_local bool is_caller;
static _Atomic int strangers;

static void *allocate_for_caller(void *context, size_t size, size_t alignment) {
    strangers += !is_caller;
    return heap_allocator(context).allocate(context, size, alignment);
}

TEST(only_the_calling_thread_allocates) {
    test_heap heap = {0};
    world_def def = test_world_def();
    def.settings.threads = 3;
    def.allocator = heap_allocator(&heap);
    def.allocator.allocate = allocate_for_caller;
    is_caller = true;
    any_world *world = make_world(def);
    add_churn(world);
    run_steps(world, 4);
    end_world(world);
    assert_count(strangers, 0);
    assert_count(heap.bytes, 0);
}

typedef struct task {
    any_world *world;
    uint64_t digest;
} task;

enum { SIDE_BY_SIDE = 3 };

static void run_side_by_side(void *(*work)(void *), task tasks[SIDE_BY_SIDE]) {
    pthread_t threads[SIDE_BY_SIDE];
    for (int i = 0; i < SIDE_BY_SIDE; i++)
        assert_that(pthread_create(&threads[i], NULL, work, &tasks[i]) == 0);
    for (int i = 0; i < SIDE_BY_SIDE; i++) assert_that(pthread_join(threads[i], NULL) == 0);
}

static void *run_own_world(void *argument) {
    task *self = argument;
    self->digest = outcome_of(new_threaded_world(2, (pila_job_system){0}, add_small_islands));
    return NULL;
}

TEST(separate_worlds_run_on_separate_threads) {
    task tasks[SIDE_BY_SIDE] = {0};
    run_side_by_side(run_own_world, tasks);
    for (int i = 0; i < SIDE_BY_SIDE; i++) assert_that(tasks[i].digest == outcome_on_one_thread(1));
}

static void *ask_questions(void *argument) {
    enum { RAYS = 300, ROOM = 2048 };
    task *self = argument;
    rng random = {5};
    PILA(ray) rays[RAYS];
    PILA(ray_hit) hits[RAYS];
    pila_body bodies[ROOM];
    pila_body_list list = {.bodies = bodies, .capacity = ROOM};
    for (int i = 0; i < RAYS; i++) {
        rays[i].origin = to_vec(plus(xyz(5, 5, 5), random_vec(&random, 5)));
        rays[i].translation = to_vec(random_vec(&random, 10));
        assert_ok(api_cast_ball(self->world, rays[i], 0.2f, NULL, &hits[i]));
        self->digest += digest_ray_hit(self->world, &hits[i]);
    }
    assert_ok(PILA(world_cast_rays)(self->world, rays, RAYS, NULL, hits));
    for (int i = 0; i < RAYS; i++) self->digest += digest_ray_hit(self->world, &hits[i]);
    assert_ok(
        PILA(world_overlap_box)(self->world, to_vec(ZERO), to_vec(xyz(5, 5, 5)), NULL, &list));
    self->digest +=
        digest_list(self->world, &list) + hash_of(self->world) + digest_instances(self->world);

    pila_snapshot *snapshot = NULL;
    assert_ok(PILA(world_capture)(self->world, &snapshot));
    pila_snapshot_destroy(snapshot);

    saved all = save(self->world);
    for (size_t i = 0; i < all.size; i++) self->digest = 31 * self->digest + all.bytes[i];
    free(all.bytes);
    return NULL;
}

TEST(many_threads_may_read_one_world_at_once) {
    any_world *world = new_threaded_world(2, (pila_job_system){0}, add_churn);
    run_steps(world, 2);
    teleport(world, add_cube(world, ZERO), xyz(5, 5, 5), UNTURNED);
    task alone = {.world = world}, tasks[SIDE_BY_SIDE] = {alone, alone, alone};
    run_side_by_side(ask_questions, tasks);
    ask_questions(&alone);
    for (int i = 0; i < SIDE_BY_SIDE; i++) assert_that(tasks[i].digest == alone.digest);
    end_world(world);
}

static void *fail_a_call(void *argument) {
    task *self = argument;
    self->digest = PILA(world_step)(NULL);
    return NULL;
}

TEST(each_thread_has_its_own_last_error) {
    any_world *world = NULL;
    pila_status status = PILA(world_create)(NULL, &world);
    task tasks[SIDE_BY_SIDE] = {0};
    run_side_by_side(fail_a_call, tasks);
    assert_that(tasks[0].digest == PILA_ERROR_ARGUMENT);
    assert_refused(status, PILA_ERROR_ARGUMENT, "world_create");
}

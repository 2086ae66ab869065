/* The caller's rounding and flush-to-zero modes change no result, and are left as they were. */
#include <fenv.h>

#include "support/large_scenes.h"
#include "support/play.h"

typedef struct modes {
    int rounding;
    bool flushes;
} modes;

static const modes usual = {FE_TONEAREST, false};
static const modes odd_modes[] = {
    {FE_UPWARD, false}, {FE_DOWNWARD, false}, {FE_TOWARDZERO, true}, {FE_TONEAREST, true}};

#if defined(__x86_64__)
enum { FLUSH_BITS = 0x8040, STATUS_BITS = 0x3f };
static uint64_t read_control(void) { return __builtin_ia32_stmxcsr() & ~(unsigned)STATUS_BITS; }
static void write_control(uint64_t bits) { __builtin_ia32_ldmxcsr((unsigned)bits); }
#elif defined(__aarch64__)
enum { FLUSH_BITS = 1 << 24 };

static uint64_t read_control(void) {
    uint64_t bits;
    __asm__ volatile("mrs %0, fpcr" : "=r"(bits));
    return bits;
}

static void write_control(uint64_t bits) { __asm__ volatile("msr fpcr, %0" : : "r"(bits)); }
#else
enum { FLUSH_BITS = 0 };
static uint64_t read_control(void) { return (uint64_t)fegetround(); }
static void write_control(uint64_t bits) { fesetround((int)bits); }
#endif

/* Gives the control register as it then stands. */
static uint64_t enter(modes wanted) {
    fesetround(wanted.rounding);
    write_control((read_control() & ~(uint64_t)FLUSH_BITS) | (wanted.flushes ? FLUSH_BITS : 0));
    return read_control();
}

TEST(no_answer_depends_on_the_modes) {
    static uint8_t room[1 << 14];
    for (int trial = 0; trial < 2 * COUNT_OF(odd_modes); trial++) {
        rng random = begin_trial(trial);
        script plain_bytes = random_script(&random, room, sizeof room), odd_bytes = plain_bytes;
        world_def def = PILA(world_def_default)();
        def.units_per_metre = 1.1f;
        player plain = {.world = make_world(def)};
        uint64_t control = enter(odd_modes[trial / 2]);
        player odd = {.world = make_world(def)};
        for (int call = 0; call < 300; call++) {
            enter(odd_modes[trial / 2]);
            play_calls(&odd, &odd_bytes, 1);
            uint64_t control_after = read_control();
            enter(usual);
            describe_case("trial %d, call %d", trial, call);
            assert_that(control_after == control);
            play_calls(&plain, &plain_bytes, 1);
            assert_players_agree(&plain, &odd);
        }
        end_player(&plain);
        end_player(&odd);
    }
}

static any_world *new_jumble(int threads) {
    world_def def = test_world_def();
    def.settings.threads = threads;
    any_world *world = make_world(def);
    add_jumble(world, 2000, 6);
    /* This one drifts through the subnormal numbers. */
    body_def speck = dynamic_at(ball(0.5), along_y(1e-40));
    speck.filter.mask = 0;
    speck.gravity_scale = 1e-38f;
    add(world, speck);
    return world;
}

TEST(workers_started_under_odd_modes_give_the_same_bits) {
    any_world *plain = new_jumble(1), *odd = new_jumble(1);
    run_steps(plain, 5);
    pila_settings settings = settings_of(odd);
    settings.threads = 3;
    enter(odd_modes[2]);
    assert_ok(PILA(world_set_settings)(odd, &settings));
    run_steps(odd, 5);
    enter(usual);
    assert_that(hash_of(odd) == hash_of(plain));
    end_world(plain);
    end_world(odd);
}

static void run_under_odd_modes(void *context, pila_job *job, void *argument, int count) {
    uint64_t before = read_control(), control = enter(odd_modes[2]);
    for (int i = 0; i < count; i++) job(argument, i);
    *(bool *)context &= read_control() == control;
    enter(usual);
    write_control(before);
}

TEST(a_host_thread_with_odd_modes_gives_the_same_bits_and_keeps_its_modes) {
    bool kept = true;
    world_def def = test_world_def();
    any_world *plain = make_world(def);
    def.settings.threads = 2;
    def.jobs = (pila_job_system){run_under_odd_modes, &kept};
    any_world *odd = make_world(def);
    add_jumble(plain, 2000, 7);
    add_jumble(odd, 2000, 7);
    assert_step_alike(plain, odd, 5);
    assert_that(kept);
    end_world(plain);
    end_world(odd);
}

static void note_in_step(void *context, uint64_t step) {
    (void)step;
    *(uint64_t *)context = read_control();
}

static void note_in_line(void *context, api_vec from, api_vec to, uint32_t colour) {
    (void)from, (void)to, (void)colour;
    *(uint64_t *)context = read_control();
}

TEST(callbacks_run_under_the_callers_modes) {
    uint64_t in_step = 0, in_line = 0;
    any_world *world = new_world();
    add_cube(world, ZERO);
    assert_ok(PILA(world_set_step_callback)(world, note_in_step, &in_step));
    uint64_t control = enter(odd_modes[2]);
    run_steps(world, 1);
    assert_ok(PILA(world_draw_lines)(world, PILA_DEBUG_SHAPES, note_in_line, &in_line));
    enter(usual);
    assert_that(in_step == control);
    assert_that(in_line == control);
    end_world(world);
}

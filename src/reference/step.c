/* Integration, and the order of the passes in both solvers. Start reading at the end. */
#include "reference/step.h"

enum { BOUNCE_PASSES = 2, MIDPOINT_ROUNDS = 3 };

static bool is_dynamic(const rigid_body *body) { return body->inverse_mass > 0; }

/* ---- Integration ---- */

/* Euler's equations for a free body, in its own axes. No real body has a ratio beyond one. */
static vector euler_rate(vector inertia, vector w) {
    return (vector){clamped((inertia.y - inertia.z) / inertia.x, 1) * w.y * w.z,
                    clamped((inertia.z - inertia.x) / inertia.y, 1) * w.z * w.x,
                    clamped((inertia.x - inertia.y) / inertia.z, 1) * w.x * w.y};
}

/* Gyroscopic torque, by the implicit midpoint rule, for at most a radian. It does no work, so the
 * result is scaled to the energy that it started with. */
static void precess(rigid_body *body, double seconds) {
    vector inverse = body->inverse_inertia;
    if (inverse.x == 0 || inverse.y == 0 || inverse.z == 0 || length(body->spin) == 0) return;
    vector inertia = {1 / inverse.x, 1 / inverse.y, 1 / inverse.z};
    vector start = rotated(conjugate(body->rotation), body->spin), end = start;
    double time = fmin(seconds, 1 / length(start));
    for (int round = 0; round < MIDPOINT_ROUNDS; round++)
        end = plus(start, scaled(euler_rate(inertia, scaled(plus(start, end), 0.5)), time));
    double energy_ratio = dot(start, by_axis(inertia, start)) / dot(end, by_axis(inertia, end));
    body->spin = rotated(body->rotation, scaled(end, sqrt(energy_ratio)));
}

/* Half of a step's precession comes before the contacts, and half after. */
static void cap_and_precess(const scene *all, rigid_body *body) {
    body->velocity = capped(body->velocity, all->settings.max_speed * all->metre);
    body->spin = capped(body->spin, all->settings.max_spin);
    precess(body, all->settings.step_seconds / 2);
}

/* No substep needs more than would turn the top speed round. */
static void integrate_velocities(const scene *all, double h) {
    vector gain = capped(scaled(all->gravity, h), 2 * all->settings.max_speed * all->metre);
    for (size_t i = 0; i < all->body_count; i++)
        if (is_dynamic(&all->bodies[i]))
            all->bodies[i].velocity = plus(all->bodies[i].velocity, gain);
}

static void integrate_positions(const scene *all, double h) {
    for (size_t i = 0; i < all->body_count; i++) {
        rigid_body *body = &all->bodies[i];
        body->shift = plus(body->shift, scaled(body->velocity, h));
        body->turn = plus(body->turn, scaled(body->spin, h));
    }
    for (size_t i = 0; i < all->contact_count; i++) pila_reference_track(all->contacts[i], h);
}

static double spin_energy(const rigid_body *body) {
    vector own = rotated(conjugate(body->rotation), body->spin), inverse = body->inverse_inertia;
    return own.x * own.x / inverse.x + own.y * own.y / inverse.y + own.z * own.z / inverse.z;
}

/* Turning changes the inertia in world axes, which must not give the spin more energy. */
static void turn(rigid_body *body) {
    vector inverse = body->inverse_inertia;
    bool spins = is_dynamic(body) && inverse.x > 0 && inverse.y > 0 && inverse.z > 0;
    double before = spins ? spin_energy(body) : 0;
    body->rotation = product(about(body->turn), body->rotation);
    double after = spins ? spin_energy(body) : 0;
    if (after > before) body->spin = scaled(body->spin, sqrt(before / after));
}

static void move(const scene *all, rigid_body *body) {
    if (is_dynamic(body)) {
        double seconds = all->settings.step_seconds;
        body->shift = capped(body->shift, seconds * all->settings.max_speed * all->metre);
        body->turn = capped(body->turn, seconds * all->settings.max_spin);
        body->spin = capped(body->spin, all->settings.max_spin);
    }
    body->position = plus(body->position, body->shift);
    turn(body);
    if (is_dynamic(body)) cap_and_precess(all, body);
}

/* ---- The solvers ---- */

static void tally(const scene *all) {
    for (size_t i = 0; i < all->contact_count; i++)
        for (int j = 0; j < all->contacts[i]->point_count; j++)
            all->contacts[i]->points[j].total_impulse += all->contacts[i]->points[j].impulse;
}

static void solve_soft(const scene *all) {
    contact **contacts = all->contacts;
    size_t count = all->contact_count;
    double h = all->settings.step_seconds / all->settings.substeps;
    for (int substep = 0; substep < all->settings.substeps; substep++) {
        integrate_velocities(all, h);
        for (size_t i = 0; i < count; i++) pila_reference_warm_start(contacts[i]);
        for (int pass = 0; pass < all->settings.iterations; pass++)
            for (size_t i = 0; i < count; i++) pila_reference_solve_biased(all, contacts[i], h);
        integrate_positions(all, h);
        for (int pass = 0; pass < all->settings.iterations; pass++)
            for (size_t i = 0; i < count; i++) pila_reference_relax(contacts[i], h);
        tally(all);
    }
    for (int pass = 0; pass < BOUNCE_PASSES; pass++)
        for (size_t i = 0; i < count; i++) pila_reference_bounce(all, contacts[i]);
}

/* No substeps, warm start, springs, friction or restitution. */
static void solve_plain(const scene *all) {
    double h = all->settings.step_seconds;
    for (size_t i = 0; i < all->contact_count; i++) forget_impulses(all->contacts[i]);
    integrate_velocities(all, h);
    for (int pass = 0; pass < all->settings.iterations; pass++)
        for (size_t i = 0; i < all->contact_count; i++) pila_reference_plain(all->contacts[i], h);
    integrate_positions(all, h);
    tally(all);
}

void pila_reference_step(const scene *all) {
    for (size_t i = 0; i < all->body_count; i++)
        if (is_dynamic(&all->bodies[i])) cap_and_precess(all, &all->bodies[i]);
    for (size_t i = 0; i < all->contact_count; i++) pila_reference_prepare(all, all->contacts[i]);
    if (all->settings.solver == PILA_SOLVER_PLAIN)
        solve_plain(all);
    else
        solve_soft(all);
    for (size_t i = 0; i < all->body_count; i++) move(all, &all->bodies[i]);
}

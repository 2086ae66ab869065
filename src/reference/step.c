/* Integration, and the order of the passes in both solvers. Start reading at the end. */
#include "reference/step.h"

#include "reference/joint.h"

enum { MAX_BOUNCE_ROUNDS = 64 };

static bool is_dynamic(const rigid_body *body) { return body->inverse_mass > 0; }

/* ---- Integration ---- */

static void cap_velocity(const scene *all, rigid_body *body) {
    body->velocity = capped(body->velocity, all->settings.max_speed * all->metre);
    body->spin = capped(body->spin, all->settings.max_spin);
}

/* No substep needs more than would reverse the top speed. */
static void apply_gravity(const scene *all, double h) {
    vector gain = capped(scaled(all->gravity, h), 2 * all->settings.max_speed * all->metre);
    for (size_t i = 0; i < all->body_count; i++)
        if (is_dynamic(&all->bodies[i]))
            all->bodies[i].velocity = plus(all->bodies[i].velocity, gain);
}

/* Velocity Verlet: half of what gravity and the warm start do comes before the bodies move, and
 * half after. */
static void integrate_velocities(const scene *all, double h) {
    rigid_body *end = all->bodies + all->body_count;
    for (rigid_body *body = all->bodies; body < end; body++) {
        body->later_velocity = body->velocity;
        body->later_spin = body->spin;
    }
    apply_gravity(all, h);
    for (size_t i = 0; i < all->contact_count; i++) pila_reference_warm_start(all->contacts[i]);
    for (size_t i = 0; i < all->joint_count; i++) pila_reference_warm_start_joint(all->joints[i]);
    for (rigid_body *body = all->bodies; body < end; body++) {
        body->later_velocity = scaled(minus(body->velocity, body->later_velocity), 0.5);
        body->later_spin = scaled(minus(body->spin, body->later_spin), 0.5);
        body->velocity = minus(body->velocity, body->later_velocity);
        body->spin = minus(body->spin, body->later_spin);
        body->delay = body->spin_delay = (vector){0, 0, 0};
    }
}

static void integrate_positions(const scene *all, double h) {
    for (size_t i = 0; i < all->contact_count; i++) pila_reference_track(all->contacts[i], h);
    for (rigid_body *body = all->bodies; body < all->bodies + all->body_count; body++) {
        body->shift = plus(body->shift, scaled(body->velocity, h));
        body->turn = plus(body->turn, scaled(body->spin, h));
        body->attitude = product(about(scaled(body->spin, h)), body->attitude);
        body->moving_spin = body->spin;
        body->velocity = plus(body->velocity, body->later_velocity);
        body->spin = plus(body->spin, body->later_spin);
    }
}

static void move(const scene *all, rigid_body *body) {
    double seconds = all->settings.step_seconds;
    if (is_dynamic(body)) {
        body->shift = capped(body->shift, seconds * all->settings.max_speed * all->metre);
        body->turn = capped(body->turn, seconds * all->settings.max_spin);
        cap_velocity(all, body);
    }
    body->position = plus(body->position, body->shift);
    pila_reference_tumble(body, seconds);
}

/* ---- The solvers ---- */

static void tally(const scene *all) {
    for (size_t i = 0; i < all->contact_count; i++)
        for (int j = 0; j < all->contacts[i]->point_count; j++)
            all->contacts[i]->points[j].total_impulse += all->contacts[i]->points[j].impulse;
    for (size_t i = 0; i < all->joint_count; i++) pila_reference_tally_joint(all->joints[i]);
}

static void iterate(const scene *all, pass_kind kind, double h) {
    const constraint *end = all->order + all->contact_count + all->joint_count;
    for (int pass = 0; pass < all->settings.iterations; pass++)
        for (const constraint *each = all->order; each < end; each++) {
            if (each->link && kind == RELAX_PASS && pass == 0)
                pila_reference_refresh_joint(all, each->link, h);
            if (each->link)
                pila_reference_solve_joint(all, each->link, kind, h);
            else if (kind == BIASED_PASS)
                pila_reference_solve_biased(all, each->touch, h);
            else if (kind == RELAX_PASS)
                pila_reference_relax(all, each->touch, h);
            else
                pila_reference_plain(each->touch, h);
        }
}

static void bounce_until_quiet(const scene *all, double h) {
    for (size_t i = 0; i < all->contact_count; i++) all->contacts[i]->bounces = 0;
    bool bounced = true;
    for (int round = 0; round < MAX_BOUNCE_ROUNDS && bounced; round++) {
        bounced = false;
        for (size_t i = 0; i < all->contact_count; i++)
            bounced |= pila_reference_bounce(all, all->contacts[i], h);
    }
    /* A body that bounced moves at its mean velocity, and then has its new one. */
    for (rigid_body *body = all->bodies; body < all->bodies + all->body_count; body++) {
        body->velocity = plus(body->velocity, body->delay);
        body->spin = plus(body->spin, body->spin_delay);
        body->later_velocity = minus(body->later_velocity, body->delay);
        body->later_spin = minus(body->later_spin, body->spin_delay);
    }
}

static void solve_soft(const scene *all, double h) {
    for (int substep = 0; substep < all->settings.substeps; substep++) {
        integrate_velocities(all, h);
        bounce_until_quiet(all, h);
        iterate(all, BIASED_PASS, h);
        integrate_positions(all, h);
        iterate(all, RELAX_PASS, h);
        tally(all);
        for (size_t i = 0; i < all->contact_count; i++)
            pila_reference_limit_warm_start(all, all->contacts[i]);
    }
}

/* No substeps, warm start, softness, friction or restitution. */
static void solve_plain(const scene *all, double h) {
    for (size_t i = 0; i < all->contact_count; i++) scale_impulses(all->contacts[i], 0);
    apply_gravity(all, h);
    iterate(all, PLAIN_PASS, h);
    integrate_positions(all, h);
    tally(all);
}

void pila_reference_step(const scene *all) {
    bool plain = all->settings.solver == PILA_SOLVER_PLAIN;
    double h = all->settings.step_seconds / (plain ? 1 : all->settings.substeps);
    for (rigid_body *body = all->bodies; body < all->bodies + all->body_count; body++) {
        body->attitude = body->rotation;
        if (is_dynamic(body)) cap_velocity(all, body);
    }
    for (size_t i = 0; i < all->contact_count; i++) pila_reference_prepare(all, all->contacts[i]);
    for (size_t i = 0; i < all->joint_count; i++)
        pila_reference_prepare_joint(all, all->joints[i], h);
    (plain ? solve_plain : solve_soft)(all, h);
    for (size_t i = 0; i < all->joint_count; i++) pila_reference_finish_joint(all, all->joints[i]);
    for (size_t i = 0; i < all->body_count; i++) move(all, &all->bodies[i]);
}

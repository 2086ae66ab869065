/* Compares everything that a world reports, and attributes each difference to the stage that made
 * it. */
#include "measure/lockstep.h"

#include "cli/fail.h"
#include "measure/vector.h"

#include <stdlib.h>

const char *part_name(int part) {
    static const char *const names[] = {"step", "instances", "batch", "interpolate"};
    return part < PILA_STAGE_COUNT ? pila_stage_name((pila_stage)part)
                                   : names[part - PILA_STAGE_COUNT];
}

/* Where a value comes from. */
typedef struct site {
    findings *findings;
    int part;
    size_t body;
} site;

/* A float keeps its every bit in a double, and so does a count. */
static void compare(site site, const char *field, double expected, double got) {
    if (expected == got && !signbit(expected) == !signbit(got)) return;
    findings *findings = site.findings;
    findings->differs[site.part] = true;
    findings->greatest[site.part] =
        max_keeping_nan(fabs(got - expected), findings->greatest[site.part]);
    if (findings->first.step == 0)
        findings->first = (mismatch){findings->step, site.part, site.body, field, expected, got};
}

static void compare_vectors(site site, const char *field, vec3 expected, vec3 got) {
    compare(site, field, expected.x, got.x);
    compare(site, field, expected.y, got.y);
    compare(site, field, expected.z, got.z);
}

static void compare_counts(site site, const char *field, uint64_t expected, uint64_t got) {
    compare(site, field, (double)expected, (double)got);
}

static void compare_body(findings *findings, const sim *expected, const sim *got, size_t body) {
    scene_motion a, b;
    must(sim_get_motion(expected, body, &a));
    must(sim_get_motion(got, body, &b));
    for (motion_field field = 0; field < FIELD_COUNT; field++)
        compare((site){findings, PILA_STAGE_SOLVE, body}, field_names[field],
                motion_get_field(&a, field), motion_get_field(&b, field));
    bool should_be_awake, is_awake;
    must(sim_get_awake(expected, body, &should_be_awake));
    must(sim_get_awake(got, body, &is_awake));
    compare((site){findings, PILA_STAGE_GRAPH, body}, "awake", should_be_awake, is_awake);
}

static void compare_contact(findings *findings, size_t body, const pila3_contact *a,
                            const pila3_contact *b) {
    site collide = {findings, PILA_STAGE_COLLIDE, body}, solve = {findings, PILA_STAGE_SOLVE, body};
    compare_vectors(collide, "contact normal", a->normal, b->normal);
    compare(collide, "contact point count", a->point_count, b->point_count);
    for (int i = 0; i < a->point_count && i < b->point_count; i++) {
        compare_vectors(collide, "contact position", a->points[i].position, b->points[i].position);
        compare(collide, "contact separation", a->points[i].separation, b->points[i].separation);
        compare(solve, "normal force", a->points[i].normal_force, b->points[i].normal_force);
    }
    compare_vectors(solve, "friction force", a->friction_force, b->friction_force);
}

static void compare_contacts(findings *findings, const sim *expected, const sim *got) {
    sim_contacts a = {0}, b = {0};
    for (size_t body = 0; body < expected->count; body++) {
        must(sim_get_contacts(expected, body, &a));
        must(sim_get_contacts(got, body, &b));
        compare_counts((site){findings, PILA_STAGE_COLLIDE, body}, "contact count", a.count,
                       b.count);
        for (size_t i = 0; i < a.count && i < b.count; i++)
            compare_contact(findings, body, &a.items[i], &b.items[i]);
    }
    free(a.items);
    free(b.items);
}

static void compare_joints(findings *findings, const sim *expected, const sim *got) {
    site site = {findings, PILA_STAGE_SOLVE, NO_BODY};
    for (size_t i = 0; i < expected->joint_count; i++) {
        pila3_joint_state a, b;
        must(sim_get_joint_state(expected, i, &a));
        must(sim_get_joint_state(got, i, &b));
        for (int axis = 0; axis < PILA_AXIS_COUNT; axis++)
            compare(site, "joint position", a.positions[axis], b.positions[axis]);
        compare_vectors(site, "joint force", a.force, b.force);
        compare_vectors(site, "joint torque", a.torque, b.torque);
    }
}

/* The counts that stand in for the output of stages that report nothing for each body. */
typedef struct totals {
    pila_stats stats;
    size_t events;
    uint64_t hash;
} totals;

static totals read_totals(const sim *sim) {
    totals totals;
    must(SIM_CALL(sim, world_get_stats, &totals.stats));
    must(SIM_CALL(sim, world_get_hash, &totals.hash));
    must(sim_count_events(sim, &totals.events));
    return totals;
}

static void compare_totals(findings *findings, totals a, totals b) {
    const struct {
        int part;
        const char *field;
        uint64_t expected, got;
    } counts[] = {
        {PILA_STAGE_PAIRS, "pairs", a.stats.pairs, b.stats.pairs},
        {PILA_STAGE_COLLIDE, "contacts", a.stats.contacts, b.stats.contacts},
        {PILA_STAGE_GRAPH, "solved contacts", a.stats.solved_contacts, b.stats.solved_contacts},
        {PILA_STAGE_BOUNDS, "escaped bodies", a.stats.escaped_bodies, b.stats.escaped_bodies},
        {PILA_STAGE_SWEEP, "swept bodies", a.stats.swept_bodies, b.stats.swept_bodies},
        {PILA_STAGE_REPORT, "events", a.events, b.events},
        {PART_STEP, "hashes that differ", 0, a.hash != b.hash}};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        compare_counts((site){findings, counts[i].part, NO_BODY}, counts[i].field,
                       counts[i].expected, counts[i].got);
}

void compare_worlds(findings *findings, const sim *expected, const sim *got) {
    for (size_t body = 0; body < expected->count; body++)
        compare_body(findings, expected, got, body);
    compare_contacts(findings, expected, got);
    compare_joints(findings, expected, got);
    compare_totals(findings, read_totals(expected), read_totals(got));
}

static void compare_matrix(site site, const float *expected, const float *got, size_t index) {
    for (size_t i = 16 * index; i < 16 * (index + 1); i++)
        compare(site, "matrix", expected[i], got[i]);
}

void compare_instances(findings *findings, const sim *sim, const instances *expected,
                       const instances *got) {
    for (size_t i = 0; i < expected->used_count; i++) {
        uint32_t group = expected->used[i];
        for (uint32_t slot = 0; slot < expected->groups[group].count; slot++) {
            pila_body body;
            site site = {findings, PART_INSTANCES, NO_BODY};
            must(SIM_CALL(sim, group_get_body, group, slot, &body));
            must(sim_find_body(sim, body, &site.body));
            compare_matrix(site, expected->groups[group].data, got->groups[group].data, slot);
        }
    }
}

void compare_interpolations(findings *findings, const float *expected, const float *got,
                            size_t count) {
    for (size_t body = 0; body < count; body++)
        compare_matrix((site){findings, PART_INTERPOLATE, body}, expected, got, body);
}

void compare_batches(findings *findings, const batch *expected, const batch *got) {
    for (size_t body = 0; body < expected->motions.count; body++)
        for (int field = 0; field < FIELD_COUNT; field++)
            compare((site){findings, PART_BATCH, body}, field_names[field],
                    expected->motions.columns[field][body], got->motions.columns[field][body]);
    for (size_t m = 0; m < expected->manifold_count; m++) {
        pila3_manifold a = batch_get_manifold(expected, m), b = batch_get_manifold(got, m);
        site site = {findings, PART_BATCH, a.b};
        for (int i = 0; i < a.point_count; i++) {
            compare(site, "impulse", a.points[i].impulse, b.points[i].impulse);
            compare(site, "total impulse", a.points[i].total_impulse, b.points[i].total_impulse);
        }
        compare_vectors(site, "friction impulse", a.friction_impulse, b.friction_impulse);
        compare(site, "twist impulse", a.twist_impulse, b.twist_impulse);
    }
    for (size_t i = 0; i < expected->joint_count; i++) {
        joint_outcome a = batch_get_joint(expected, i), b = batch_get_joint(got, i);
        compare_vectors((site){findings, PART_BATCH, a.b}, "joint force", a.force, b.force);
        compare_vectors((site){findings, PART_BATCH, a.b}, "joint torque", a.torque, b.torque);
    }
}

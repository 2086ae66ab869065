/* Joints into rows, before the substeps. */
#include "bodies/columns.h"
#include "solve/joint_row.h"

/* The joints of LANES consecutive places. Spare lanes repeat the first. */
typedef struct joint_lanes {
    const pila_bundle *bundle;
    uint32_t place, count;
} joint_lanes;

INLINE places joint_places(const pila_tile_task *task, const joint_row *row, size_t floats_before) {
    return places_at(task->joints.items->record + floats_before,
                     sizeof(pila_joint_item) / sizeof(float), row->items.at);
}

INLINE places axis_places(const pila_tile_task *task, const joint_row *row, int axis,
                          size_t floats_before) {
    return places_at(task->joints.rules + (size_t)axis * FLOATS(axis_record) + floats_before,
                     JOINT_AXES * FLOATS(axis_record), row->rule_sets.at);
}

/* `place` is an index of `bundle_uses` times 16, plus a lane. */
INLINE void find_items(lane_indices *items, const pila_tile_task *task, uint32_t place) {
    pila_block_use use = task->bundle_uses[place / BLOCK];
    *items =
        indices_padded(task->bundles[use.block].items + place % BLOCK, use.count - place % BLOCK);
    if (!task->joints.constraints) return;
    UNROLL
    for (uint32_t i = 0; i < LANES; i++)
        items->at[i] = task->joints.constraints[items->at[i]].owner;
}

INLINE void find_rules(joint_row *row, const pila_tile_task *task) {
    UNROLL
    for (uint32_t i = 0; i < LANES && !IS_PIVOT; i++)
        row->rule_sets.at[i] = task->joints.items[row->items.at[i]].rules;
}

INLINE joint_lanes joint_lanes_at(const pila_tile_task *task, uint32_t place) {
    pila_block_use use = task->bundle_uses[place / BLOCK];
    return (joint_lanes){&task->bundles[use.block], use.block * BLOCK + place % BLOCK,
                         use.count - place % BLOCK};
}

INLINE side_mass side_mass_of(body_mass mass) {
    vec free = any(is_set(mass.locks)) ? freedom_of(mass.locks).linear : vec_all(one());
    return (side_mass){vec_scale(free, mass.linear), mass.angular};
}

INLINE side_mass side_mass_where(mask where, side_mass mass) {
    for (size_t i = 0; i < FLOATS(side_mass); i++)
        ((real *)&mass)[i] = real_select(where, ((real *)&mass)[i], zero());
    return mass;
}

INLINE void find_sides(const pila_tile_task *task, joint_row *row, const joint_lanes *at,
                       bool ground) {
    UNROLL
    for (int side = 0; side < 2; side++) {
        if (ground && side == 0) continue;
        lane_indices *seen = side ? &row->b : &row->a;
        find_own_records(side ? &row->true_b : &row->true_a, task, at->place, side, at->count);
        find_records(seen, task, at->place, side, at->count);
    }
    row->mass_b = side_mass_of(gather_record(records_at(task->scratch.masses, &row->b)).mass);
    if (!ground) {
        row->mass_a = side_mass_of(gather_record(records_at(task->scratch.masses, &row->a)).mass);
        return;
    }
    float flipped[LANES];
    lane_indices ids = indices_padded(at->bundle->b + at->place % BLOCK, at->count);
    for (uint32_t lane = 0; lane < LANES; lane++)
        flipped[lane] =
            (float)(task->joints.items[row->items.at[lane]].link.bodies[1] != ids.at[lane]);
    row->flipped = load(flipped);
    row->mass_a = side_mass_where(is_set(row->flipped), row->mass_b);
    row->mass_b = side_mass_where(equal(row->flipped, zero()), row->mass_b);
}

/* Only a joint with the ground may have its bodies the other way round from its bundle. */
INLINE body_transform gather_side(const pila_tile_task *task, const joint_row *row,
                                  const joint_lanes *at, int side, bool ground) {
    lane_indices ids =
        indices_padded((side ? at->bundle->b : at->bundle->a) + at->place % BLOCK, at->count);
    body_transform transform;
    for (uint32_t lane = 0; lane < LANES && ground; lane++)
        ids.at[lane] = task->joints.items[row->items.at[lane]].link.bodies[side];
    gather(&transform, places_at(task->joints.transforms, task->joints.transform_stride, ids.at));
    return transform;
}

/* An anchor in the world may be far from its body's centre, so it is added to that first, which
 * rounds the same way in every step. */
INLINE void find_start(const pila_tile_task *task, joint_row *row, const joint_lanes *at,
                       bool ground) {
    body_transform a = gather_side(task, row, at, 0, ground),
                   b = gather_side(task, row, at, 1, ground);
    vec offset = offset_between(&a, &b);
    if (!ground) {
        row->start_arm = vec_turned(a.rotation, row->frame_a.position);
        row->start_gap = vec_sub(offset, row->start_arm);
        return;
    }
    mask flipped = is_set(row->flipped);
    row->ground_velocity = motion_select(flipped, b.velocity, a.velocity);
    motion back = motion_scale(row->ground_velocity, splat(-task->joints.ground_lead));
    row->ground_rotation =
        rotor_turned(rotor_select(flipped, b.rotation, a.rotation), back.angular);
    row->start_arm =
        vec_turned(rotor_select(flipped, a.rotation, row->ground_rotation), row->frame_a.position);
    vec from_ground = vec_add(vec_sub(b.position, vec_add(a.position, row->start_arm)),
                              vec_sub(vec_sub(b.remainder, a.remainder), back.linear));
    row->start_gap =
        vec_select(flipped, vec_sub(vec_add(offset, back.linear), row->start_arm), from_ground);
}

INLINE uint8_t axis_bit(mask where, int axis) { return (uint8_t)((unsigned)any(where) << axis); }

/* Until the springs are weighed, `stiffness` and `damping` are as the rule has them. */
INLINE void load_rules(const pila_tile_task *task, joint_row *row, real warm_seconds) {
    axis_sets sets = {0};
    mask limited[JOINT_AXES];
    for (int i = FIRST_RULED; i < ROW_AXES; i++) {
        axis_record given;
        gather(&given, axis_places(task, row, i, 0));
        axis_rule rule = given.rule;
        mask locked = equal(rule.lower, rule.upper);
        mask sprung = unless(is_set(real_abs(rule.spring)), locked),
             driven = unless(is_set(rule.max_force), locked);
        limited[i] =
            unless(either(above(rule.lower, splat(-INFINITY)), below(rule.upper, splat(INFINITY))),
                   locked);
        mask used = either(either(locked, limited[i]), either(sprung, driven));
        real spring = mul(given.forces.spring, warm_seconds);
        row->axes[i].hard = mul(given.forces.hard, warm_seconds);
        *rule_at(row, i) =
            (ruled_axis){real_select(locked, one(), zero()),
                         real_select(used, one(), zero()),
                         rule.lower,
                         rule.upper,
                         rule.target,
                         real_select(sprung, rule.spring, zero()),
                         rule.damping_ratio,
                         rule.max_spring_force,
                         spring,
                         halve(spring),
                         rule.speed,
                         real_select(driven,
                                     times(real_min(rule.max_force, splat(MAX_STORED)),
                                           task->step.substep_seconds),
                                     zero()),
                         mul(given.forces.motor, warm_seconds)};
        sets = (axis_sets){
            sets.used | axis_bit(used, i),     sets.locked | axis_bit(locked, i), sets.limited,
            sets.sprung | axis_bit(sprung, i), sets.driven | axis_bit(driven, i), false};
    }
    mask cone = AXES == 3 ? both(limited[FIRST_TURN], limited[FIRST_TURN + 1]) : nowhere();
    for (int i = FIRST_RULED; i < ROW_AXES; i++)
        sets.limited |= axis_bit(
            i == FIRST_TURN || i == FIRST_TURN + 1 ? unless(limited[i], cone) : limited[i], i);
    sets.cone = any(cone);
    row->cone = real_select(cone, one(), zero());
    row->sets = sets;
}

/* How many times heavier the solver sees a body than it is. A task with serial colours has
 * neither loans nor hubs, so its columns are never read at the wrong width. */
static real weighting(const pila_tile_task *task, const lane_indices *seen,
                      const lane_indices *own) {
    if (!task->has_loans && task->hubs.copy_count == 0) return one();
    float factors[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        uint32_t local = own->at[lane] / RECORD_FLOATS,
                 row = task->blocks[local / BLOCK].block * BLOCK + local % BLOCK;
        const float *inverse_masses = (const float *)&columns_at(task->columns, row)->inverse_mass;
        factors[lane] = inverse_masses[row % LANES] / task->scratch.masses[seen->at[lane]];
    }
    return load(factors);
}

/* No spring is stiffer than this many radians a substep, squared, which is as good as rigid. */
#define MAX_SPRING_RATE 1e6f

/* A spring follows the true masses, and not those that are lent, or a hub's share. */
RARE void weigh_springs(const pila_tile_task *task, joint_row *row, bool ground) {
    real of_b = weighting(task, &row->b, &row->true_b),
         of_a = ground ? of_b : weighting(task, &row->a, &row->true_a);
    EACH_RULED_AXIS(i, row->sets.sprung) {
        ruled_axis *rule = rule_at(row, i);
        motions unit = axis_response(row, i);
        unit = (motions){motion_scale(unit.a, of_a), motion_scale(unit.b, of_b)};
        real mass = reciprocal_above(
            along_axis(&row->jacobian, i, relative_velocity(&row->jacobian, unit)), 1e-30f);
        real most =
            times(mass, MAX_SPRING_RATE * task->step.substep_rate * task->step.substep_rate);
        real by_hertz = mul(square(times(real_min(rule->stiffness, splat(1e12f)), 2 * PI)), mass);
        rule->stiffness = real_min(
            real_min(real_select(is_set(rule->stiffness), by_hertz, negate(rule->stiffness)), most),
            splat(1e30f));
        rule->damping =
            mul(times(rule->damping, 2.0f), mul(real_sqrt(rule->stiffness), real_sqrt(mass)));
        rule->spring = real_select(is_set(rule->stiffness), rule->spring, zero());
        rule->spring_so_far = halve(rule->spring);
    }
}

INLINE void load_joints(const pila_tile_task *task, joint_row *row) {
    const pila_step_context *step = &task->step;
    real warm_seconds = splat(step->plain ? 0 : step->substep_seconds);
    joint_record record;
    gather(&record, joint_places(task, row, 0));
    row->frame_a = record.setup.frame_a;
    row->frame_b = record.setup.frame_b;
    row->twist = record.memory.twist;
    row->compliance =
        divide(splat(step->joint_compliance), real_max(record.memory.stiffening, one()));
    row->step_impulse = motion_zero();
    if (!IS_PIVOT) load_rules(task, row, warm_seconds);
    for (int i = 0; i < FIRST_RULED; i++)
        row->axes[i].hard = mul(vec_at(record.memory.pivot_force, i), warm_seconds);
}

INLINE void prepare_group(const pila_tile_task *task, joint_group group, bool ground) {
    for (uint32_t k = 0; k < group.count; k++) {
        find_items(&row_in(group, k)->items, task, group.place + k * LANES);
        find_rules(row_in(group, k), task);
    }
    for (uint32_t k = 0; k < group.count; k++) {
        joint_lanes at = joint_lanes_at(task, group.place + k * LANES);
        find_sides(task, row_in(group, k), &at, ground);
        load_joints(task, row_in(group, k));
        find_start(task, row_in(group, k), &at, ground);
    }
    for (uint32_t k = 0; k < group.count; k++) {
        joint_row *row = row_in(group, k);
        place_frames(row, joint_poses(task, row, 0, ground), spin_zero(), task->step.metre);
    }
    for (uint32_t k = 0; k < group.count; k++) couple_axes(row_in(group, k));
    sweep_locks(group);
    for (uint32_t k = 0; k < group.count; k++) {
        joint_row *row = row_in(group, k);
        if (!IS_PIVOT && row->sets.sprung) weigh_springs(task, row, ground);
        /* The first substep's warm start is the last step's impulses. */
        add_to_warm_start(task, row,
                          velocity_changes(row, body_impulses(&row->jacobian, joint_wrench(row))),
                          ground);
    }
}

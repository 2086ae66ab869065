/* Finds a scene's traits, and the kinds of its joints. */
#include "engines/traits.h"

#include "scenes/vector.h"

#include <float.h>

bool axis_has_limit(const pila_joint_axis *axis) {
    return axis->lower > -FLT_MAX || axis->upper < FLT_MAX;
}

float axis_lower(const pila_joint_axis *axis) { return fmaxf(axis->lower, -1e9f); }
float axis_upper(const pila_joint_axis *axis) { return fminf(axis->upper, 1e9f); }
float axis_max_force(const pila_joint_axis *axis) { return fminf(axis->max_force, 1e30f); }

static bool has_spring(const pila_joint_axis *axis) {
    return axis->hertz > 0 || axis->stiffness > 0;
}

static bool is_idle(const pila_joint_axis *axis) {
    return !axis_has_limit(axis) && !has_spring(axis) && axis->max_force == 0;
}

/* Peers take a spring only by its frequency, and limit a turn only within half a turn each way. */
static bool is_usual(const pila_joint_axis *axis, bool is_turn) {
    if (axis->stiffness > 0 || (has_spring(axis) && axis->max_spring_force < FLT_MAX)) return false;
    return !is_turn || !axis_has_limit(axis) || (axis->lower >= -3.1416f && axis->upper <= 3.1416f);
}

static bool is_plain_ball(const pila_joint_axis *axes) {
    const pila_joint_axis *first = &axes[PILA_AXIS_TURN_X];
    for (const pila_joint_axis *turn = first; turn <= &axes[PILA_AXIS_TURN_Z]; turn++) {
        bool is_swing = turn != &axes[PILA_AXIS_TURN_Z];
        if (has_spring(turn) || turn->speed != 0 || turn->max_force != first->max_force)
            return false;
        if (is_swing && (turn->upper != first->upper || turn->lower != -first->upper)) return false;
    }
    return !axis_has_limit(first) || first->upper <= 1.5708f;
}

joint_kind kind_of_joint(const scene_joint *joint, int dimension) {
    enum {
        SLIDE = 1 << PILA_AXIS_X,
        TWIST = 1 << PILA_AXIS_TURN_Z,
        TURNS = 1 << PILA_AXIS_TURN_X | 1 << PILA_AXIS_TURN_Y | TWIST,
        FLAT = SLIDE | 1 << PILA_AXIS_Y | TWIST,
        SOLID = FLAT | 1 << PILA_AXIS_Z | TURNS
    };
    const pila_joint_axis *axes = joint->axes, *twist = &axes[PILA_AXIS_TURN_Z];
    unsigned open = 0, idle = 0;
    for (unsigned i = 0; i < PILA_AXIS_COUNT; i++) {
        if (!is_usual(&axes[i], TURNS >> i & 1)) return JOINT_OTHER;
        if (i == PILA_AXIS_DISTANCE) continue;
        open |= (unsigned)(axes[i].lower != 0 || axes[i].upper != 0) << i;
        idle |= (unsigned)is_idle(&axes[i]) << i;
    }
    if (idle == (dimension == 2 ? FLAT : SOLID)) return JOINT_DISTANCE;
    if (!is_idle(&axes[PILA_AXIS_DISTANCE])) return JOINT_OTHER;
    switch (open) {
    case 0: return JOINT_WELD;
    case TWIST: return JOINT_HINGE;
    case SLIDE: return JOINT_SLIDER;
    case TURNS: return is_plain_ball(axes) ? JOINT_BALL : JOINT_OTHER;
    case SLIDE | TWIST:
        return axis_has_limit(twist) || has_spring(twist) || axes[PILA_AXIS_X].max_force > 0 ||
                       axes[PILA_AXIS_X].target != 0
                   ? JOINT_OTHER
                   : JOINT_WHEEL;
    default: return JOINT_OTHER;
    }
}

static unsigned traits_of_joint(const scene_joint *joint, int dimension) {
    joint_kind kind = kind_of_joint(joint, dimension);
    unsigned traits = TRAIT_JOINTS;
    if (kind == JOINT_OTHER) traits |= TRAIT_OTHER_JOINTS;
    for (int i = 0; i < PILA_AXIS_COUNT; i++)
        if (kind == JOINT_DISTANCE || has_spring(&joint->axes[i])) traits |= TRAIT_SPRINGS;
    if (fminf(joint->break_force, joint->break_torque) < FLT_MAX) traits |= TRAIT_BREAKING;
    return traits;
}

static unsigned traits_of_body(const scene_body *body) {
    const scene_details *details = body->details;
    unsigned traits = details ? TRAIT_DETAILS : 0;
    if (body->first_step > 0 || body->last_step > 0) traits |= TRAIT_CHANGES;
    if (body->shape == SCENE_SURFACE) traits |= TRAIT_SURFACES;
    if (body->shape >= SCENE_CYLINDER) traits |= TRAIT_COMPLEX_SHAPES;
    if (scene_body_is_filtered(body) || (details && details->family)) traits |= TRAIT_FILTERS;
    if (body->rolling_resistance > 0) traits |= TRAIT_ROLLING;
    if (length_of(body->surface_velocity) > 0) traits |= TRAIT_BELTS;
    if (details && details->has_force) traits |= TRAIT_FORCES;
    return traits;
}

unsigned traits_of_scene(const scene *scene) {
    unsigned traits = scene->continuous ? TRAIT_CONTINUOUS : 0;
    if (scene->units_per_metre != 1) traits |= TRAIT_UNITS;
    for (size_t i = 0; i < scene->count; i++) traits |= traits_of_body(&scene->bodies[i]);
    for (size_t i = 0; i < scene->joint_count; i++)
        traits |= traits_of_joint(&scene->joints[i], scene->dimension);
    for (size_t i = 0; i < scene->geometry_count; i++) {
        const scene_geometry *geometry = scene->geometries[i];
        if (geometry->radius > 0) traits |= TRAIT_ROUNDING;
        if (geometry->has_own_rules) traits |= TRAIT_PART_RULES;
        if (geometry->is_two_sided) traits |= TRAIT_TWO_SIDES;
    }
    return traits;
}

const char *trait_words(unsigned traits) {
    static const char *const words[] = {"whose bodies come and go",
                                        "with continuous collision",
                                        "with a mesh",
                                        "with cylinders, hulls or compounds",
                                        "with joints",
                                        "with springs or distance joints",
                                        "with joints of a kind that only Pila has",
                                        "with filters, families or sensors",
                                        "in other units than metres",
                                        "rolling resistance",
                                        "surface velocities",
                                        "centres of mass, inertias, locks and sleeping bodies",
                                        "lasting forces",
                                        "rounding of hulls",
                                        "parts' own materials and filters",
                                        "second side of surfaces",
                                        "breaking of joints"};
    _Static_assert(1u << sizeof words / sizeof *words == TRAITS_ALL + 1u, "one for each trait");
    return words[__builtin_ctz(traits)];
}

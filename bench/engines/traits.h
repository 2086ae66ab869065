/* What a scene may ask of an engine beyond boxes, spheres and capsules. */
#ifndef BENCH_ENGINES_TRAITS_H
#define BENCH_ENGINES_TRAITS_H

#include "scenes/scene.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum trait {
    /* An engine that lacks one of these cannot run the scene. */
    TRAIT_CHANGES = 1 << 0, /* bodies come and go */
    TRAIT_CONTINUOUS = 1 << 1,
    TRAIT_SURFACES = 1 << 2,
    TRAIT_COMPLEX_SHAPES = 1 << 3, /* cylinders, hulls and compounds */
    TRAIT_JOINTS = 1 << 4,
    TRAIT_SPRINGS = 1 << 5, /* in a joint; or a joint of the kind JOINT_DISTANCE */
    TRAIT_OTHER_JOINTS = 1 << 6,
    TRAIT_FILTERS = 1 << 7, /* and families and sensors */
    TRAIT_UNITS = 1 << 8,
    TRAITS_ESSENTIAL = (1 << 9) - 1,

    /* It can run the scene without these. */
    TRAIT_ROLLING = 1 << 9,
    TRAIT_BELTS = 1 << 10,
    TRAIT_DETAILS = 1 << 11, /* a saved body's centre of mass, inertia, locks and sleep */
    TRAIT_FORCES = 1 << 12,
    TRAIT_ROUNDING = 1 << 13,
    TRAIT_PART_RULES = 1 << 14,
    TRAIT_TWO_SIDES = 1 << 15,
    TRAIT_BREAKING = 1 << 16,
    TRAITS_ALL = (1 << 17) - 1
} trait;

unsigned traits_of_scene(const scene *scene);

/* Of the first trait in the set: words that follow "a scene" if it is essential, and else its name.
 */
const char *trait_words(unsigned traits);

/* The joints that other engines have, by the axes that are not locked at zero. */
typedef enum joint_kind {
    JOINT_WELD,     /* none */
    JOINT_HINGE,    /* TURN_Z */
    JOINT_SLIDER,   /* X */
    JOINT_WHEEL,    /* X, and TURN_Z with no more than a motor */
    JOINT_BALL,     /* the turns, with no more than a round cone, limits of twist, and friction */
    JOINT_DISTANCE, /* all, with no rule but that of DISTANCE */
    JOINT_OTHER
} joint_kind;

joint_kind kind_of_joint(const scene_joint *joint, int dimension);

bool axis_has_limit(const pila_joint_axis *axis);

/* With a large number in place of infinity, which peers do not take. */
float axis_lower(const pila_joint_axis *axis);
float axis_upper(const pila_joint_axis *axis);
float axis_max_force(const pila_joint_axis *axis);

#ifdef __cplusplus
}
#endif

#endif

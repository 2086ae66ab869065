/* Units, and random vectors and rotations. */
#include "support/space.h"

/* A world in pixels is given half a turn about z: y then points down, and axes stay right-handed.
 */
static vec oriented(vec v) { return test_units() == 1 ? v : xyz(-v.x, -v.y, v.z); }

api_vec to_vec(vec v) { return pack_vec(times(oriented(v), test_units())); }
api_spin to_spin(vec spin) { return pack_spin(oriented(spin)); }

api_rotation to_rotation(quat rotation) {
    return pack_rotation((quat){oriented(rotation.axis), rotation.w});
}

vec from_direction(api_vec v) { return oriented(unpack_vec(v)); }
vec from_vec(api_vec v) { return times(from_direction(v), 1 / test_units()); }
vec from_spin(api_spin spin) { return oriented(unpack_spin(spin)); }

quat from_rotation(api_rotation rotation) {
    quat q = unpack_rotation(rotation);
    return (quat){oriented(q.axis), q.w};
}

vec in_space(vec v) { return DIMENSIONS == 3 ? v : xyz(v.x, v.y, 0); }
vec spin_in_space(vec spin) { return DIMENSIONS == 3 ? spin : along_z(spin.z); }

static vec random_in_cube(rng *random, double reach) {
    vec v;
    for (int axis = 0; axis < 3; axis++) v.at[axis] = random_between(random, -reach, reach);
    return v;
}

vec random_vec(rng *random, double reach) { return in_space(random_in_cube(random, reach)); }
vec random_spin(rng *random, double reach) { return spin_in_space(random_in_cube(random, reach)); }

vec random_direction(rng *random) {
    for (;;) {
        vec v = random_vec(random, 1);
        if (length(v) > 0.1 && length(v) < 1) return unit(v);
    }
}

quat random_rotation(rng *random) {
    vec axis = DIMENSIONS == 3 ? random_direction(random) : along_z(1);
    return turn_about(axis, random_between(random, -PI, PI));
}

quat random_yaw(rng *random) {
    return DIMENSIONS == 3 ? turn_about(along_y(1), random_between(random, -PI, PI)) : UNTURNED;
}

vec random_heading(rng *random) {
    vec side = along_x(random_chance(random, 0.5) ? 1 : -1);
    return rotate(random_yaw(random), side);
}

void check_vec_near(vec value, vec expected, double tolerance, const char *text, const char *file,
                    int line) {
    if (distance(value, expected) <= tolerance) return;
    fail_at(file, line, "%s is (%.7g, %.7g, %.7g), and should be (%.7g, %.7g, %.7g) within %g",
            text, value.x, value.y, value.z, expected.x, expected.y, expected.z, tolerance);
}

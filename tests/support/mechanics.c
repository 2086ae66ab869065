/* Mass, momentum and energy. */
#include "support/mechanics.h"

double mass_of(const any_world *world, pila_body body) { return def_of(world, body).mass; }

vec inertia_of(const any_world *world, pila_body body) {
    return times(unpack_spin(def_of(world, body).inertia), 1 / (test_units() * test_units()));
}

vec momentum_of(const any_world *world, pila_body body) {
    return times(velocity_of(world, body), mass_of(world, body));
}

vec angular_momentum_of(const any_world *world, pila_body body) {
    motion now = motion_of(world, body);
    vec inertia = inertia_of(world, body), spin = rotate(inverse(now.rotation), now.spin);
    return rotate(now.rotation, xyz(inertia.x * spin.x, inertia.y * spin.y, inertia.z * spin.z));
}

double kinetic_energy_of(const any_world *world, pila_body body) {
    motion now = motion_of(world, body);
    return (dot(momentum_of(world, body), now.velocity) +
            dot(angular_momentum_of(world, body), now.spin)) /
           2;
}

/* A rotation in 2D is all twist. */
#ifndef PILA_JOINTS_TURNS_H
#define PILA_JOINTS_TURNS_H

#include "joints/record.h"

typedef struct turn_measures {
    real angles[TURNS];
    spin directions[TURNS]; /* each angle changes at the relative spin times this */
} turn_measures;

INLINE turn_measures measure_turns(rotor relative) {
    return (turn_measures){{turn_of_rotor(relative)}, {one()}};
}

INLINE spin spin_from_basis(basis axes, spin a) { return (void)axes, a; }

#endif

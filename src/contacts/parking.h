/* Parked pairs: those of a large kinematic body with still bodies far from its surface, such as the
 * sleepers deep inside a sensor. No step looks at them. An odometer counts how far such kinematic
 * bodies have moved, and a heap gives the reading at which each pair's motion budget is spent. */
#ifndef PILA_CONTACTS_PARKING_H
#define PILA_CONTACTS_PARKING_H

#include "base/memory.h"

typedef struct pila_parked_pair {
    double due;
    uint32_t pair;
} pila_parked_pair;

typedef struct pila_parking {
    PILA_ARRAY(pila_parked_pair) heap; /* the earliest is first */
    double odometer;
    float last_motion; /* by which it advanced in the last step */
} pila_parking;

/* The first odometer counts all motion alike. The second counts level motion at a small share, and
 * serves the bodies that a sensor slides over, which are close to its underside only. */
enum { PARKING_ANY, PARKING_LEVEL, PARKINGS };

struct pila_pairs;

/* Both keep each parked pair's `place` at its index in the heap. There must be room. */
void pila_parking_add(struct pila_pairs *pairs, pila_parking *parking, pila_parked_pair parked);
void pila_parking_remove(struct pila_pairs *pairs, pila_parking *parking, uint32_t place);

#endif

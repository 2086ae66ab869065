/* Extras: what only some bodies need, in a pool of their own, so that the others pay nothing. A
 * body has one unless it is a sphere, capsule or box about its own centre, with a plain surface. */
#ifndef PILA_BODIES_EXTRAS_H
#define PILA_BODIES_EXTRAS_H

#include "geometry/geometry.h"

enum { EXTRA_FLOATS = 28 };

typedef struct pila_extra {
    float record[EXTRA_FLOATS]; /* an `extra_record` */
    pila_geometry *geometry;    /* that it holds a reference to, or NULL */
    const pila_hull *hull;      /* if that is all of its shape */
    uint32_t next_free;

    /* As the caller gave them. */
    uint8_t kind;
    bool centre_given;
    float size[3], centre[3], inertia[3], products[3], surface_velocity[3];
} pila_extra;

/* Index 0 stands for none, and is all zero. */
typedef struct pila_extras {
    PILA_ARRAY(pila_extra) items;
    uint32_t first_free;
} pila_extras;

/* Makes room to take one. */
bool pila_extras_reserve(pila_extras *extras, pila_memory *memory);
uint32_t pila_extras_take(pila_extras *extras);

/* Takes a reference to the new geometry, and then releases the old. */
void pila_extras_set(pila_extras *extras, uint32_t index, const pila_extra *extra);
void pila_extras_free(pila_extras *extras, uint32_t index);

/* The geometry of a run of them, for a copy that begins or ends. */
void pila_extras_retain(const pila_extras *extras, uint32_t first, uint32_t end);
void pila_extras_release(const pila_extras *extras, uint32_t first, uint32_t end);

#endif

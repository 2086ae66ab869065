/* The records of a tile's scratch. */
#ifndef PILA_SOLVE_RECORDS_H
#define PILA_SOLVE_RECORDS_H

#include "inertia.h"

enum { RECORD_FLOATS = 4 * AXES - 4 };

/* The mass and the inertia are inverse. */
typedef struct body_mass {
    real linear;
    inertia angular;
    real locks;
} body_mass;

typedef union body_record {
    motion motion;
    body_mass mass;
    pose pose;
    real floats[RECORD_FLOATS];
} body_record;

/* Solving a row is one long chain of dependent arithmetic. So a pass takes this many rows of one
 * colour through each short stage in turn, which lets the CPU overlap them. The one-lane kernels
 * also run serial colours, whose rows share bodies. */
enum { GROUP_ROWS = LANES == 1 ? 1 : 4 };

INLINE places records_from(const float *records, uint32_t first) {
    return places_from(records, RECORD_FLOATS, first);
}
INLINE places records_at(const float *records, const lane_indices *index) {
    return places_at(records, 1, index->at);
}

INLINE body_record gather_record(places from) {
    body_record record;
    gather(&record, from);
    return record;
}

/* The spare floats are zero, since the loops over whole records work on them too. */
INLINE void scatter_motion(places to, motion value) {
    struct {
        motion value;
        real spare[RECORD_FLOATS - FLOATS(motion)];
    } record = {.value = value};
    scatter(to, &record);
}

INLINE void scatter_mass(places to, body_mass value) {
    body_record record = {.floats = {zero()}};
    record.mass = value;
    scatter(to, &record);
}

INLINE void scatter_pose(places to, pose value) {
    body_record record = {.floats = {zero()}};
    record.pose = value;
    scatter(to, &record);
}

#endif

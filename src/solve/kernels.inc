/* The kernels that solve, for kernels/table.c. */
#include "solve/bounce.inc"
#include "solve/integrate.inc"
#include "solve/passes.inc"
#include "solve/prepare.inc"
#include "solve/store.inc"

#define SOLVE_KERNELS                                                                              \
    {                                                                                              \
        .record_floats = RECORD_FLOATS, .row_floats = ROW_FLOATS,                                  \
        .prepare_bodies = prepare_bodies, .integrate_velocities = integrate_velocities,            \
        .integrate_positions = integrate_positions, .move_bodies = move_bodies,                    \
        .prepare_contacts = prepare_contacts, .solve_biased = solve_biased, .relax = relax,        \
        .bounce = bounce, .plain = plain, .track = track, .store_contacts = store_contacts         \
    }

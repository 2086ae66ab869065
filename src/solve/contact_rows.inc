/* The kernels of a class of contact row. The file that includes this defines ROW_POINTS. */
#include "lanes/unit.h"
#include "solve/bounce.inc"
#include "solve/passes.inc"
#include "solve/prepare.inc"
#include "solve/store.inc"

#define CONTACT_ROW_KERNELS                                                                        \
    {                                                                                              \
        .row_floats = ROW_FLOATS, .passes = {                                                      \
            [PASS_PREPARE] = prepare_contacts,                                                     \
            [PASS_BIASED] = solve_biased,                                                          \
            [PASS_RELAX] = relax,                                                                  \
            [PASS_BOUNCE] = bounce,                                                                \
            [PASS_PLAIN] = plain,                                                                  \
            [PASS_TRACK] = track,                                                                  \
            [PASS_STORE] = store_contacts,                                                         \
        }                                                                                          \
    }

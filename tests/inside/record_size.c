/* One CALL on a record of RECORD_FLOATS floats, which record_sizes.cmake tries to compile. */
#include "lanes/lanes.h"

typedef struct sized_record {
    real values[RECORD_FLOATS];
} sized_record;

void move_record(sized_record *record, places at) { CALL; }

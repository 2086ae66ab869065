/* A loaded world's units, which no public call gives. */
#include "files/world_file.h"

#include "world/world.h"

float world_file_units(const sim *sim) {
    return sim->flat ? sim->flat->core.metre : sim->solid->core.metre;
}

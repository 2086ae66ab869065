/* Following a load from body to body, to see whether it ends on the ground. Compiled at one lane.
 */
#ifndef PILA_LOADS_LOAD_PATHS_H
#define PILA_LOADS_LOAD_PATHS_H

#include "loads/felt_contact.h"

/* Whether any contacts at all lead from a body to the ground. */
typedef enum grounding { GROUNDING_UNKNOWN, GROUNDING_SOUGHT, GROUNDED, UNGROUNDED } grounding;

/* What the search knows of a body. */
typedef struct burden {
    vec direction;  /* of the load that last came this way */
    float tried;    /* the largest load that was followed from here in that direction */
    bool supported; /* and whether it reached the ground */
    bool on_path;   /* of the search, just now */
    uint8_t grounding;
    float load;       /* the largest that did, in any direction */
    vec acceleration; /* of the body together with the lender of that load */
} burden;

/* A contact that bears a load. */
typedef struct support {
    felt_contact contact;
    uint32_t other;
    float load;
} support;

typedef struct load_search {
    const pila_load_task *task;
    burden *burdens;          /* by a body's place in the tile */
    uint32_t *queue, *loaded; /* each with room for the tile's bodies */
    uint32_t loaded_count;    /* the bodies whose burdens have a load */
    uint32_t lender;
    vec direction;
    float most;      /* the mass of the bodies that the load comes from */
    uint32_t visits; /* that are left for this load */
} load_search;

bool PILA_N(island_is_grounded)(const load_search *search, uint32_t id);

/* Records the load on the body and on the light ones below it, if it reaches the ground. */
void PILA_N(follow_load)(load_search *search, uint32_t id, float load);

#endif

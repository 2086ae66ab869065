/* Faults that are planted in a live world, for the validator to find. */
#ifndef TESTS_INSIDE_SHIM_FAULTS_H
#define TESTS_INSIDE_SHIM_FAULTS_H

typedef enum shim_fault {
    FAULT_COLLIDER_POSITION, /* a body's collider disagrees with its columns */
    FAULT_BODY_COLOURS,      /* a body has a colour that none of its constraints has */
    FAULT_EDGE_LINK,         /* a constraint has the wrong predecessor in its body's list */
    FAULT_CONSTRAINT_OWNER,  /* a constraint names another pair as its owner */
    FAULT_TREE_BOX,          /* a box in the root no longer encloses its child */
    FAULT_TREE_PLACE,        /* a body's place is another lane of its leaf */
    FAULT_TILE_COUNT,        /* a tile miscounts its constraints */
    FAULT_TILE_LOCAL         /* a body has the wrong index within its tile */
} shim_fault;

/* Flips one bit of the world's state, so a second call undoes the first. The world must be one in
 * which no contact has ended, and must have at least one. */
void shim_toggle_fault(void *world, shim_fault fault);

/* The validator's verdict: NULL, or the text of the first check that fails. */
const char *shim_validate(const void *world);

#endif

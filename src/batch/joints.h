/* The caller's joints in the form that the solver reads. */
#ifndef PILA_BATCH_JOINTS_H
#define PILA_BATCH_JOINTS_H

#include "batch/workspace.h"
#include "joints/joints.h"

/* All are NULL for a batch with no joints. */
typedef struct pila_batch_joints {
    pila_joint_item *items;
    float *rules;
    float *transforms; /* of every body, as the step begins */
    bool *jointed;     /* by body */
} pila_batch_joints;

/* False if there is no memory. */
bool pila3_load_batch_joints(pila_batch_joints *joints, pila_workspace *workspace,
                             const pila3_batch *batch, float substep_rate);
bool pila2_load_batch_joints(pila_batch_joints *joints, pila_workspace *workspace,
                             const pila2_batch *batch, float substep_rate);

/* Once every body has moved. */
void pila3_return_batch_joints(const pila_batch_joints *joints, const pila3_batch *batch,
                               float substep_seconds);
void pila2_return_batch_joints(const pila_batch_joints *joints, const pila2_batch *batch,
                               float substep_seconds);

#endif

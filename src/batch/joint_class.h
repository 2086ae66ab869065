/* The class of row that solves a batch's joint. */
#ifndef PILA_BATCH_JOINT_CLASS_H
#define PILA_BATCH_JOINT_CLASS_H

#include <float.h>
#include <pila/joint.h>

#include "graph/bundle.h"

static inline bool pila_axis_exists(int axis, int dimensions) {
    return dimensions == 3 || axis < PILA_AXIS_Z || axis >= PILA_AXIS_TURN_Z;
}

static inline pila_row_class pila_batch_joint_class(const pila_joint_axis axes[PILA_AXIS_COUNT],
                                                    int dimensions) {
    pila_row_class row_class = ROW_PIVOT;
    for (int i = 0; i < PILA_AXIS_COUNT; i++) {
        const pila_joint_axis *axis = &axes[i];
        bool as_pivot = i <= PILA_AXIS_Z
                            ? axis->lower == 0 && axis->upper == 0
                            : axis->lower <= -FLT_MAX && axis->upper >= FLT_MAX &&
                                  axis->hertz == 0 && axis->stiffness == 0 && axis->max_force == 0;
        if (as_pivot || !pila_axis_exists(i, dimensions)) continue;
        if (i <= PILA_AXIS_Z || i == PILA_AXIS_DISTANCE) return ROW_JOINT;
        row_class = ROW_SWIVEL;
    }
    return row_class;
}

#endif

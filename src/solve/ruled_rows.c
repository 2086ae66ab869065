/* Joints with any rules. A row skips the axes that none of its lanes uses. */
#define ROW_AXES JOINT_AXES
#define AXIS_UNROLL
#include "solve/joint_rows.inc"

const pila_row_kernels KERNEL_UNIT(ruled_rows) = JOINT_ROW_KERNELS;

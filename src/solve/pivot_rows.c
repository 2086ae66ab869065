/* Joints that only hold two points together: ball joints, and the hinges of 2D. */
#define ROW_AXES AXES
#define AXIS_UNROLL UNROLL
#include "solve/joint_rows.inc"

const pila_row_kernels KERNEL_UNIT(pivot_rows) = JOINT_ROW_KERNELS;

/* Joints that hold two points together, and have rules for their turns: those of a ragdoll, most
 * hinges, and welds. */
#define ROW_AXES DISTANCE_AXIS
#define AXIS_UNROLL UNROLL
#include "solve/joint_rows.inc"

const pila_row_kernels KERNEL_UNIT(swivel_rows) = JOINT_ROW_KERNELS;

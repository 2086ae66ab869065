/* The class of row for a contact of one point, as every ball has. */
#define ROW_POINTS 1
#include "solve/contact_rows.inc"

const pila_row_kernels KERNEL_UNIT(point_rows) = CONTACT_ROW_KERNELS;

/* The class of row for a contact of as many points as a manifold can have. */
#define ROW_POINTS POINTS
#include "solve/contact_rows.inc"

const pila_row_kernels KERNEL_UNIT(face_rows) = CONTACT_ROW_KERNELS;

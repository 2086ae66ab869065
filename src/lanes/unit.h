/* The name by which a unit of kernels is exported. Each unit is compiled once for each dimension
 * and width, so KERNEL_UNIT(draw) is pila3_lanes8_draw and so on. */
#ifndef PILA_LANES_UNIT_H
#define PILA_LANES_UNIT_H

#define KERNEL_UNIT_PASTE(prefix, name) prefix##_##name
#define KERNEL_UNIT_EXPAND(prefix, name) KERNEL_UNIT_PASTE(prefix, name)
#define KERNEL_UNIT(name) KERNEL_UNIT_EXPAND(PILA_KERNEL_PREFIX, name)

#endif

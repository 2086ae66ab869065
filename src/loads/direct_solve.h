/* The stages of a task that has strained assemblies. Each runs over the links of a pila_assemblies.
 */
#ifndef PILA_LOADS_DIRECT_SOLVE_H
#define PILA_LOADS_DIRECT_SOLVE_H

#include "joints/access.h"
#include "loads/assemblies.h"
#include "names.h"

pila_loop PILA_N(steady_assemblies), PILA_N(solve_assemblies), PILA_N(finish_assemblies);

#endif

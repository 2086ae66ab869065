/* The checks of a batch, for the kernels and the reference alike. */
#ifndef PILA_BATCH_CHECK_H
#define PILA_BATCH_CHECK_H

#include <pila/solve.h>

#include "base/call.h"

/* Gives the batch's settings with their defaults filled in. */
bool pila3_check_batch(pila_call *call, const pila3_batch *batch, pila_settings *resolved);
bool pila2_check_batch(pila_call *call, const pila2_batch *batch, pila_settings *resolved);

#endif

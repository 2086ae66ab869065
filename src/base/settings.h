/* Checking the settings of a world or a batch. */
#ifndef PILA_BASE_SETTINGS_H
#define PILA_BASE_SETTINGS_H

#include <pila/settings.h>

#include "base/call.h"

/* Checks the settings, and gives them with defaults for zeros and AUTO resolved. */
bool pila_check_settings(pila_call *call, const pila_settings *given, pila_settings *resolved);
bool pila_check_units(pila_call *call, float units_per_metre);

/* The stiffness between dynamic bodies, in settings that have been checked. */
double pila_hertz_in_force(const pila_settings *resolved);

#endif

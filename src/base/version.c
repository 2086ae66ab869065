/* The version that was linked. */
#include <pila/common.h>

const char *pila_version(void) { return PILA_VERSION_TEXT; }

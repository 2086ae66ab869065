/* The names of the stages of a step. */
#include <pila/stats.h>

const char *pila_stage_name(pila_stage stage) {
    static const char *const names[PILA_STAGE_COUNT] = {"pairs",  "collide", "graph", "solve",
                                                        "bounds", "sweep",   "report"};
    return (unsigned)stage < PILA_STAGE_COUNT ? names[stage] : "unknown";
}

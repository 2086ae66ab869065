/* Between a scene's values and those of Pila's two dimensions. */
#ifndef BENCH_SCENES_SIM_CONVERT_H
#define BENCH_SCENES_SIM_CONVERT_H

#include "scenes/scene.h"

#include <pila/events.h>

static inline pila_vec2 drop_z(pila_vec3 v) { return (pila_vec2){v.x, v.y}; }
static inline pila_vec3 add_z(pila_vec2 v) { return (pila_vec3){v.x, v.y, 0}; }

/* That of its instance matrix. */
pila_vec3 sim_drawn_scale(const scene_body *body);

pila2_body_def sim_flat_def(const scene_body *body, uint64_t user);
pila3_body_def sim_solid_def(const scene_body *body, uint64_t user);
pila2_part sim_flat_part(const scene_body *part);
pila3_part sim_solid_part(const scene_body *part);
pila3_contact sim_solid_contact(const pila2_contact *contact);

#endif

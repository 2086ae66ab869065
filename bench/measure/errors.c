/* Measures each of a sweep's errors on a live world. */
#include "measure/errors.h"

#include "cli/fail.h"
#include "measure/overlap.h"
#include "measure/principal.h"
#include "measure/quality.h"
#include "measure/vector.h"
#include "scenes/turning.h"

#include <stdlib.h>

const char *const error_names[] = {"sinking", "penetration", "drift", "speed",
                                   "energy",  "gap",         NULL};

double energy_of_sim(const scene *scene, const sim *sim) {
    double energy = 0, total_mass = 0;
    for (size_t i = 0; i < scene->count; i++) {
        if (scene->bodies[i].type != PILA_BODY_DYNAMIC) continue;
        principal_body body = principal_body_of(sim, i);
        const scene_motion *motion = &body.motion;
        vec3 spin = turned(inverse_of(motion->rotation), motion->spin);
        vec3 pull = times(scene->gravity, scene->bodies[i].gravity_scale), at = motion->position;
        double potential = -((double)pull.x * at.x + (double)pull.y * at.y + (double)pull.z * at.z);
        energy += body.mass * (potential + 0.5 * dot(motion->velocity, motion->velocity));
        energy +=
            0.5 * dot(body.inertia, (vec3){spin.x * spin.x, spin.y * spin.y, spin.z * spin.z});
        total_mass += body.mass;
    }
    double units = scene->units_per_metre;
    return total_mass > 0 ? energy / (total_mass * units * units) : 0;
}

void errors_measure(const scene *scene, const sim *sim, double first_energy,
                    double errors[ERROR_COUNT]) {
    quality quality = quality_of_sim(scene, sim);
    errors[ERROR_SINKING] = quality.sinking;
    errors[ERROR_PENETRATION] = overlap_of_sim(scene, sim).deepest;
    errors[ERROR_DRIFT] = quality.drift;
    errors[ERROR_SPEED] = quality.top_speed;
    errors[ERROR_ENERGY] = energy_of_sim(scene, sim) - first_energy;
    sim_gaps gaps;
    must(sim_get_gaps(sim, &gaps));
    errors[ERROR_GAP] = gaps.widest;
}

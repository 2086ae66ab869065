/* Collects a matrix for each body of a world, and turns them so that up is y. */
#include "picture/drawing.h"

#include "cli/fail.h"
#include "scenes/sim_convert.h"
#include "scenes/turning.h"

#include <stdlib.h>
#include <string.h>

static void copy_instance(const sim *sim, const instances *instances, size_t index, float *matrix) {
    uint32_t group, slot;
    must(sim_get_slot(sim, index, &group, &slot));
    memcpy(matrix, (const float *)instances->groups[group].data + 16 * (size_t)slot,
           16 * sizeof(float));
}

/* From the world's axis that is nearest to the scene's up. A 2D scene stays in its plane: one in
 * which y runs down, as on a screen, is seen from behind. */
static pila_quat turn_upright(const scene *scene) {
    const float root = 0.70710678f;
    vec3 up = scene->up;
    if (scene->dimension == 3 && fabsf(up.z) > fmaxf(fabsf(up.x), fabsf(up.y)))
        return (pila_quat){-copysignf(root, up.z), 0, 0, root};
    if (scene->dimension == 3 && fabsf(up.x) > fabsf(up.y))
        return (pila_quat){0, 0, copysignf(root, up.x), root};
    return up.y < 0 ? (pila_quat){1, 0, 0, 0} : (pila_quat){0, 0, 0, 1};
}

static void make_from_pose(const scene *scene, const sim *sim, size_t index, float *matrix) {
    scene_motion pose;
    must(sim_get_motion(sim, index, &pose));
    pila_quat upright = turn_upright(scene), rotation = composed(upright, motion_rotation(&pose));
    vec3 scale = sim_drawn_scale(&scene->bodies[index]);
    const vec3 columns[4] = {
        turned(rotation, (vec3){scale.x, 0, 0}), turned(rotation, (vec3){0, scale.y, 0}),
        turned(rotation, (vec3){0, 0, scale.z}), turned(upright, pose.position)};
    for (int i = 0; i < 4; i++) memcpy(matrix + 4 * i, &columns[i], sizeof(vec3));
    matrix[15] = 1;
}

drawing drawing_of_sim(const scene *scene, const sim *sim, const instances *instances) {
    drawing drawing = {scene, allocate(scene->count, sizeof *drawing.matrices),
                       allocate(scene->joint_count, sizeof(bool)), turn_upright(scene)};
    for (size_t i = 0; i < scene->count; i++) {
        if (!sim_has_body(sim, i)) continue;
        if (scene->saved)
            make_from_pose(scene, sim, i, drawing.matrices[i]);
        else
            copy_instance(sim, instances, i, drawing.matrices[i]);
    }
    for (size_t i = 0; i < scene->joint_count; i++) drawing.has_joint[i] = sim_has_joint(sim, i);
    return drawing;
}

void drawing_free(drawing *drawing) {
    free(drawing->matrices);
    free(drawing->has_joint);
}

/* Makes a batch from a world, through the public calls alone, and solves it. */
#include "measure/batch.h"

#include "cli/fail.h"
#include "measure/principal.h"
#include "measure/vector.h"
#include "scenes/sim_convert.h"
#include "scenes/turning.h"

#include <stdlib.h>
#include <string.h>

static size_t manifold_size(const batch *batch) {
    return batch->motions.dimension == 2 ? sizeof(pila2_manifold) : sizeof(pila3_manifold);
}

static size_t joint_size(const batch *batch) {
    return batch->motions.dimension == 2 ? sizeof(pila2_batch_joint) : sizeof(pila3_batch_joint);
}

static pila2_manifold flatten(const pila3_manifold *m) {
    pila2_manifold flat = {m->a,
                           m->b,
                           drop_z(m->normal),
                           m->friction,
                           m->restitution,
                           m->point_count,
                           .friction_impulse = drop_z(m->friction_impulse)};
    for (int i = 0; i < m->point_count; i++) {
        const pila3_manifold_point *p = &m->points[i];
        flat.points[i] = (pila2_manifold_point){drop_z(p->position), p->separation, p->impulse, 0};
    }
    return flat;
}

pila3_manifold batch_get_manifold(const batch *batch, size_t index) {
    if (batch->motions.dimension == 3) return ((const pila3_manifold *)batch->manifolds)[index];
    const pila2_manifold *m = (const pila2_manifold *)batch->manifolds + index;
    pila3_manifold solid = {m->a,
                            m->b,
                            add_z(m->normal),
                            m->friction,
                            m->restitution,
                            m->point_count,
                            .friction_impulse = add_z(m->friction_impulse)};
    for (int i = 0; i < m->point_count; i++) {
        const pila2_manifold_point *p = &m->points[i];
        solid.points[i] =
            (pila3_manifold_point){add_z(p->position), p->separation, p->impulse, p->total_impulse};
    }
    return solid;
}

static pila3_manifold make_manifold(const scene *scene, size_t a, size_t b,
                                    const pila3_contact *contact, float substep_seconds) {
    const scene_body *first = &scene->bodies[a], *second = &scene->bodies[b];
    pila3_manifold manifold = {.a = (uint32_t)a,
                               .b = (uint32_t)b,
                               .normal = contact->normal,
                               .friction = sqrtf(first->friction * second->friction),
                               .restitution = fmaxf(first->restitution, second->restitution),
                               .point_count = contact->point_count,
                               .friction_impulse = times(contact->friction_force, substep_seconds)};
    for (int i = 0; i < contact->point_count; i++) {
        const pila3_contact_point *p = &contact->points[i];
        manifold.points[i] = (pila3_manifold_point){p->position, p->separation,
                                                    p->normal_force * substep_seconds, 0};
    }
    return manifold;
}

static void add_manifold(batch *batch, size_t *capacity, pila3_manifold manifold) {
    size_t index = batch->manifold_count++;
    batch->manifolds = grow(batch->manifolds, index, capacity, manifold_size(batch));
    if (batch->motions.dimension == 2)
        ((pila2_manifold *)batch->manifolds)[index] = flatten(&manifold);
    else
        ((pila3_manifold *)batch->manifolds)[index] = manifold;
}

/* Two dynamic bodies both list their contact; it is taken from the later one. */
static void copy_contacts(batch *batch, const scene *scene, const sim *sim, float substep_seconds) {
    sim_contacts contacts = {0};
    size_t capacity = 0;
    for (size_t body = 0; body < scene->count; body++) {
        if (scene->bodies[body].type != PILA_BODY_DYNAMIC) continue;
        must(sim_get_contacts(sim, body, &contacts));
        for (size_t i = 0; i < contacts.count; i++) {
            const pila3_contact *contact = &contacts.items[i];
            size_t other;
            must(sim_find_body(sim, contact->other, &other));
            if (other > body && scene->bodies[other].type == PILA_BODY_DYNAMIC) continue;
            add_manifold(batch, &capacity,
                         make_manifold(scene, other, body, contact, substep_seconds));
        }
    }
    free(contacts.items);
}

/* From a body's own axes to its principal ones, about its centre of mass. */
static scene_motion principal_frame(const sim *sim, size_t body, scene_motion frame) {
    if (body == SCENE_WORLD) return frame;
    scene_motion own, principal = principal_body_of(sim, body).motion;
    must(sim_get_motion(sim, body, &own));
    scene_motion shift = motion_relative(&own, &principal);
    return motion_relative(&shift, &frame);
}

/* The batch's last body stands for the world. */
static void add_joint(batch *batch, const sim *sim, const scene_joint *ends, pila_joint handle) {
    sim_joint joint;
    must(sim_get_joint(sim, handle, &joint));
    scene_motion on_a = principal_frame(sim, ends->a, joint.local.frames[0]),
                 on_b = principal_frame(sim, ends->b, joint.local.frames[1]);
    uint32_t a = (uint32_t)(ends->a == SCENE_WORLD ? batch->motions.count - 1 : ends->a);
    if (sim->flat) {
        pila2_batch_joint *copy = (pila2_batch_joint *)batch->joints + batch->joint_count++;
        *copy = pila2_batch_joint_default();
        copy->a = a;
        copy->b = (uint32_t)ends->b;
        copy->frame_a = (pila2_pose){drop_z(on_a.position), on_a.angle};
        copy->frame_b = (pila2_pose){drop_z(on_b.position), on_b.angle};
        memcpy(copy->axes, joint.local.axes, sizeof copy->axes);
        return;
    }
    pila3_batch_joint *copy = (pila3_batch_joint *)batch->joints + batch->joint_count++;
    *copy = pila3_batch_joint_default();
    copy->a = a;
    copy->b = (uint32_t)ends->b;
    copy->frame_a = (pila3_pose){on_a.position, on_a.rotation};
    copy->frame_b = (pila3_pose){on_b.position, on_b.rotation};
    memcpy(copy->axes, joint.local.axes, sizeof copy->axes);
}

static void copy_joints(batch *batch, const scene *scene, const sim *sim) {
    batch->joints = allocate(scene->joint_count, joint_size(batch));
    for (size_t i = 0; i < scene->joint_count; i++)
        if (sim_has_joint(sim, i)) add_joint(batch, sim, &scene->joints[i], sim->joints[i]);
}

static bool has_joint_to_world(const scene *scene) {
    for (size_t i = 0; i < scene->joint_count; i++)
        if (scene->joints[i].a == SCENE_WORLD) return true;
    return false;
}

joint_outcome batch_get_joint(const batch *batch, size_t index) {
    if (batch->motions.dimension == 2) {
        const pila2_batch_joint *flat = (const pila2_batch_joint *)batch->joints + index;
        return (joint_outcome){flat->b, add_z(flat->force), {0, 0, flat->torque}};
    }
    const pila3_batch_joint *solid = (const pila3_batch_joint *)batch->joints + index;
    return (joint_outcome){solid->b, solid->force, solid->torque};
}

static void copy_body(batch *batch, const scene *scene, const sim *sim, size_t body) {
    principal_body own = principal_body_of(sim, body);
    motions_set(&batch->motions, body, &own.motion);
    if (scene->bodies[body].type != PILA_BODY_DYNAMIC) return;
    const float values[4] = {own.mass, own.inertia.x, own.inertia.y, own.inertia.z};
    for (size_t i = 0; i < 4; i++)
        batch->inverses[i * batch->motions.count + body] = values[i] > 0 ? 1 / values[i] : 0;
}

batch batch_from_sim(const scene *scene, const sim *sim, const pila_settings *settings) {
    size_t count = scene->count + has_joint_to_world(scene);
    batch batch = {.motions = motions_create(scene->dimension, count),
                   .inverses = allocate(4 * count, sizeof(float)),
                   .gravity = scene->gravity,
                   .units_per_metre = scene->units_per_metre};
    if (count > scene->count)
        motions_set(&batch.motions, count - 1, &(scene_motion){.rotation.w = 1});
    for (size_t body = 0; body < scene->count; body++) copy_body(&batch, scene, sim, body);
    copy_contacts(&batch, scene, sim, (float)(settings->step_seconds / settings->substeps));
    copy_joints(&batch, scene, sim);
    return batch;
}

batch batch_clone(const batch *original) {
    size_t count = original->motions.count;
    batch clone = *original;
    clone.motions = motions_create(original->motions.dimension, count);
    clone.inverses = allocate(4 * count, sizeof(float));
    memcpy(clone.inverses, original->inverses, 4 * count * sizeof(float));
    clone.manifolds = allocate(original->manifold_count, manifold_size(original));
    clone.joints = allocate(original->joint_count, joint_size(original));
    batch_reset(&clone, original);
    return clone;
}

void batch_reset(batch *clone, const batch *original) {
    motions_copy(&clone->motions, &original->motions);
    if (original->manifold_count > 0)
        memcpy(clone->manifolds, original->manifolds,
               original->manifold_count * manifold_size(original));
    memcpy(clone->joints, original->joints, original->joint_count * joint_size(original));
}

void batch_free(batch *batch) {
    motions_free(&batch->motions);
    free(batch->inverses);
    free(batch->manifolds);
    free(batch->joints);
}

size_t batch_bytes(const batch *batch) {
    size_t columns = batch->motions.dimension == 2 ? 8 : 17;
    return batch->motions.count * columns * sizeof(float) +
           batch->manifold_count * manifold_size(batch) + batch->joint_count * joint_size(batch);
}

pila_status batch_solve(batch *batch, const pila_settings *settings, pila_workspace *workspace,
                        bool by_reference) {
    float *const *c = batch->motions.columns;
    const float *inverses = batch->inverses;
    size_t n = batch->motions.count;
    if (batch->motions.dimension == 2) {
        pila2_batch job = pila2_batch_default();
        job.bodies =
            (pila2_bodies){n,           c[FIELD_X],  c[FIELD_Y], c[FIELD_ANGLE],  c[FIELD_VX],
                           c[FIELD_VY], c[FIELD_WZ], inverses,   inverses + 3 * n};
        job.manifolds = batch->manifolds;
        job.manifold_count = batch->manifold_count;
        job.joints = batch->joints;
        job.joint_count = batch->joint_count;
        job.gravity = drop_z(batch->gravity);
        job.units_per_metre = batch->units_per_metre;
        job.settings = *settings;
        job.workspace = workspace;
        return (by_reference ? pila2_solve_reference : pila2_solve)(&job);
    }
    pila3_batch job = pila3_batch_default();
    job.bodies = (pila3_bodies){
        n,           c[FIELD_X],  c[FIELD_Y],  c[FIELD_Z],   c[FIELD_QX],      c[FIELD_QY],
        c[FIELD_QZ], c[FIELD_QW], c[FIELD_VX], c[FIELD_VY],  c[FIELD_VZ],      c[FIELD_WX],
        c[FIELD_WY], c[FIELD_WZ], inverses,    inverses + n, inverses + 2 * n, inverses + 3 * n};
    job.manifolds = batch->manifolds;
    job.manifold_count = batch->manifold_count;
    job.joints = batch->joints;
    job.joint_count = batch->joint_count;
    job.gravity = batch->gravity;
    job.units_per_metre = batch->units_per_metre;
    job.settings = *settings;
    job.workspace = workspace;
    return (by_reference ? pila3_solve_reference : pila3_solve)(&job);
}

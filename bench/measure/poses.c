/* Bodies as columns of floats, and the interpolation pass over two of them. */
#include "measure/poses.h"

#include "measure/instances.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(scene_motion) == FIELD_COUNT * sizeof(float), "a field for each float");

const char *const field_names[FIELD_COUNT] = {"x",     "y",  "z",  "qx", "qy", "qz", "qw",
                                              "angle", "vx", "vy", "vz", "wx", "wy", "wz"};

float motion_get_field(const scene_motion *motion, motion_field field) {
    float value;
    memcpy(&value, (const char *)motion + field * sizeof value, sizeof value);
    return value;
}

/* An odd number of cache lines, so that the columns do not all compete for one set of the cache. */
static size_t column_pitch(size_t count) { return 16 * ((count + 15) / 16 | 1); }

motions motions_create(int dimension, size_t count) {
    motions motions = {.dimension = dimension, .count = count};
    float *block = allocate_lines(FIELD_COUNT * column_pitch(count) * sizeof(float));
    for (size_t field = 0; field < FIELD_COUNT; field++)
        motions.columns[field] = block + field * column_pitch(count);
    return motions;
}

void motions_free(motions *motions) { free(motions->columns[0]); }

void motions_set(motions *motions, size_t index, const scene_motion *motion) {
    for (int field = 0; field < FIELD_COUNT; field++)
        motions->columns[field][index] = motion_get_field(motion, (motion_field)field);
}

void motions_copy(motions *to, const motions *from) {
    memcpy(to->columns[0], from->columns[0],
           FIELD_COUNT * column_pitch(from->count) * sizeof(float));
}

static pila2_poses flat_poses(const motions *motions) {
    float *const *c = motions->columns;
    return (pila2_poses){.x = c[FIELD_X], .y = c[FIELD_Y], .angle = c[FIELD_ANGLE]};
}

static pila3_poses solid_poses(const motions *motions) {
    float *const *c = motions->columns;
    return (pila3_poses){c[FIELD_X],  c[FIELD_Y], c[FIELD_Z], c[FIELD_QX], c[FIELD_QY], c[FIELD_QZ],
                         c[FIELD_QW], 0,          0};
}

static pila_status blend_flat(const blend *blend, float *const *scales,
                              pila_instance_buffer *buffer) {
    pila2_interpolation job = pila2_interpolation_default();
    job.previous = flat_poses(blend->previous);
    job.current = flat_poses(blend->current);
    job.scales = (pila2_scales){scales[FIELD_X], scales[FIELD_Y], 0};
    job.count = blend->current->count;
    job.alpha = blend->alpha;
    job.backend = blend->backend;
    return (blend->by_reference ? pila2_interpolate_reference : pila2_interpolate)(&job, buffer);
}

static pila_status blend_solid(const blend *blend, float *const *scales,
                               pila_instance_buffer *buffer) {
    pila3_interpolation job = pila3_interpolation_default();
    job.previous = solid_poses(blend->previous);
    job.current = solid_poses(blend->current);
    job.scales = (pila3_scales){scales[FIELD_X], scales[FIELD_Y], scales[FIELD_Z], 0};
    job.count = blend->current->count;
    job.alpha = blend->alpha;
    job.backend = blend->backend;
    return (blend->by_reference ? pila3_interpolate_reference : pila3_interpolate)(&job, buffer);
}

pila_status blend_write(const blend *blend, pila_instance_buffer *buffer) {
    static const motions no_scales;
    float *const *scales = (blend->scales ? blend->scales : &no_scales)->columns;
    return (blend->current->dimension == 2 ? blend_flat : blend_solid)(blend, scales, buffer);
}

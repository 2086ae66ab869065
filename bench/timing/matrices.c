/* The benchmarks of the interpolation pass with no world, and of what it is set beside. */
#include "cli/fail.h"
#include "measure/instances.h"
#include "measure/poses.h"
#include "measure/stopwatch.h"
#include "scenes/random.h"
#include "timing/benchmarks.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_INPUTS = 17, LINE_FLOATS = 16 };

static const float alpha = 0.37f;

/* cglm gets the same poses as an array of its own types, which is what suits it. */
typedef struct cglm_pose {
    versor rotation;
    vec3 position;
    float angle;
} cglm_pose;

typedef struct cglm_body {
    cglm_pose poses[2];
    vec3 scale;
} cglm_body;

static cglm_pose pose_for_cglm(const scene_motion *m) {
    return (cglm_pose){{m->rotation.x, m->rotation.y, m->rotation.z, m->rotation.w},
                       {m->position.x, m->position.y, m->position.z},
                       m->angle};
}

/* The last poses used, which are kept for the next benchmark. */
static struct bench {
    motions previous, current, scales;
    const float *inputs[MOST_INPUTS]; /* the columns that the pass reads */
    size_t input_count;
    cglm_body *structs;
    float *matrices, *spare;
} kept;

/* Between the two poses a body moves and turns about as far as a thrown one does in a step. */
static void make_poses(size_t index, generator *random) {
    scene_motion pose = {.rotation = random_rotation(random)}, scale = {0};
    pose.angle = random_angle(random);
    pose.position.x = random_between(random, -100, 100);
    pose.position.y = random_between(random, -100, 100);
    pose.position.z = random_between(random, -100, 100);
    motions_set(&kept.previous, index, &pose);
    cglm_pose previous = pose_for_cglm(&pose);

    pila_quat q = pose.rotation, nudge = random_rotation(random);
    versor turned = {q.x + 0.1f * nudge.x, q.y + 0.1f * nudge.y, q.z + 0.1f * nudge.z,
                     q.w + 0.1f * nudge.w};
    glm_quat_normalize(turned);
    pose.rotation = (pila_quat){turned[0], turned[1], turned[2], turned[3]};
    pose.angle += 0.2f * nudge.x;
    pose.position.y += 0.2f * nudge.y;
    motions_set(&kept.current, index, &pose);

    float size = random_between(random, 0.5f, 2);
    scale.position = (pila_vec3){size, size, size};
    motions_set(&kept.scales, index, &scale);
    kept.structs[index] = (cglm_body){{previous, pose_for_cglm(&pose)}, {size, size, size}};
}

static void list_inputs(int dimension) {
    for (int field = 0; field <= FIELD_ANGLE; field++) {
        bool is_flat = field == FIELD_X || field == FIELD_Y || field == FIELD_ANGLE;
        if (dimension == 2 ? !is_flat : field == FIELD_ANGLE) continue;
        kept.inputs[kept.input_count++] = kept.previous.columns[field];
        kept.inputs[kept.input_count++] = kept.current.columns[field];
        if (field <= FIELD_Z) kept.inputs[kept.input_count++] = kept.scales.columns[field];
    }
}

void matrices_release(void) {
    motions_free(&kept.previous);
    motions_free(&kept.current);
    motions_free(&kept.scales);
    free(kept.structs);
    free(kept.matrices);
    free(kept.spare);
    kept = (struct bench){0};
}

static void prepare(int dimension, size_t count) {
    if (kept.current.dimension == dimension && kept.current.count == count) return;
    matrices_release();
    kept.previous = motions_create(dimension, count);
    kept.current = motions_create(dimension, count);
    kept.scales = motions_create(dimension, count);
    kept.structs = allocate_lines(count * sizeof(cglm_body));
    kept.matrices = allocate_lines(count * sizeof(mat4));
    kept.spare = allocate_lines(count * sizeof(mat4));
    list_inputs(dimension);
    generator random = {1};
    for (size_t i = 0; i < count; i++) make_poses(i, &random);
}

static void write_by_pila(const job *job) {
    blend blend = {&kept.previous, &kept.current,         &kept.scales,
                   alpha,          job->settings.backend, false};
    pila_instance_buffer buffer = {
        .data = kept.matrices, .capacity = kept.current.count, .layout = job->layout};
    must(blend_write(&blend, &buffer));
}

/* Reads every line of the input and writes every line of the output, for 16 instances at a time. */
static void write_by_copying(const job *job) {
    size_t inputs = kept.input_count, outputs = pila_layout_size(job->layout) / sizeof(float);
    size_t lines = inputs > outputs ? inputs : outputs;
    for (size_t first = 0; first + LINE_FLOATS <= kept.current.count; first += LINE_FLOATS)
        for (size_t line = 0, in = 0, out = 0; line < lines; line++) {
            memcpy(kept.matrices + first * outputs + out * LINE_FLOATS, kept.inputs[in] + first,
                   LINE_FLOATS * sizeof(float));
            in += in + 1 < inputs;
            out += out + 1 < outputs;
        }
}

static void write_by_memcpy(const job *job) {
    memcpy(kept.matrices, kept.spare, kept.current.count * pila_layout_size(job->layout));
}

static void turn_by_cglm(cglm_body *body, mat4 matrix) {
    if (kept.current.dimension == 2) {
        float from = body->poses[0].angle, turn = body->poses[1].angle - from;
        if (fabsf(turn) > GLM_PIf) turn -= copysignf(2 * GLM_PIf, turn);
        glm_rotate_z(GLM_MAT4_IDENTITY, from + alpha * turn, matrix);
        return;
    }
    versor between;
    glm_quat_slerp(body->poses[0].rotation, body->poses[1].rotation, alpha, between);
    glm_quat_mat4(between, matrix);
}

static void write_by_cglm(const job *job) {
    (void)job;
    mat4 *matrices = (mat4 *)kept.matrices;
    for (size_t i = 0; i < kept.current.count; i++) {
        cglm_body *body = &kept.structs[i];
        turn_by_cglm(body, matrices[i]);
        glm_scale(matrices[i], body->scale);
        glm_vec3_lerp(body->poses[0].position, body->poses[1].position, alpha, matrices[i][3]);
    }
}

static void time_writer(timer *timer, const job *job, void (*write)(const struct job *)) {
    prepare(job->subject.dimension, job->subject.size);
    double written = 0;
    while (timer_wants(timer, 1)) {
        double began = seconds_now();
        write(job);
        timer_add_seconds(timer, seconds_now() - began);
        written += (double)kept.current.count;
    }
    report_work(
        timer, (work){.bodies = written, .bytes = written * (double)pila_layout_size(job->layout)});
}

void time_interpolate(timer *timer, const void *context) {
    time_writer(timer, context, write_by_pila);
}
void time_copy(timer *timer, const void *context) { time_writer(timer, context, write_by_copying); }
void time_memcpy(timer *timer, const void *context) {
    time_writer(timer, context, write_by_memcpy);
}
void time_cglm(timer *timer, const void *context) { time_writer(timer, context, write_by_cglm); }

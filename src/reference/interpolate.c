/* Interpolation from the textbook formulas, in doubles, one instance at a time. */
#include "draw/interpolate.h"

#include "reference/algebra.h"

typedef struct transform {
    vector translation;
    quaternion rotation;
    vector scale;
} transform;

/* ---- Between two poses ---- */

static vector lerp(vector from, vector to, double t) {
    return plus(scaled(from, 1 - t), scaled(to, t));
}

/* Shoemake's formula: along the great circle, at constant speed. q and -q are one rotation, so the
 * path starts from whichever is nearer to its end. */
static quaternion slerp(quaternion from, quaternion to, double t) {
    if (t == 0) return from;
    double side = inner(from, to) < 0 ? -1 : 1;
    /* Unlike the arc cosine of the inner product, this is accurate for small angles. */
    double angle = 2 * atan2(norm(mixed(side, from, -1, to)), norm(mixed(side, from, 1, to)));
    if (angle == 0) return to;
    return mixed(side * sin((1 - t) * angle) / sin(angle), from, sin(t * angle) / sin(angle), to);
}

static double lerp_angle(double from, double to, double t) {
    return unwound(from + t * unwound(to - from));
}

/* ---- Reading the caller's poses ---- */

static double item(const float *column, size_t stride, size_t i) {
    return column[stride ? i * (stride / sizeof(float)) : i];
}

static vector position_3d(const pila3_poses *poses, size_t i) {
    size_t stride = poses->position_stride;
    return (vector){item(poses->x, stride, i), item(poses->y, stride, i),
                    item(poses->z, stride, i)};
}

static quaternion rotation_3d(const pila3_poses *poses, size_t i) {
    size_t stride = poses->rotation_stride;
    vector v = {item(poses->qx, stride, i), item(poses->qy, stride, i), item(poses->qz, stride, i)};
    return normalised((quaternion){v, item(poses->qw, stride, i)});
}

static transform transform_3d(const void *job_3d, const double *origin, size_t i) {
    const pila3_interpolation *job = job_3d;
    const pila3_scales *scales = &job->scales;
    vector at = lerp(position_3d(&job->previous, i), position_3d(&job->current, i), job->alpha);
    transform drawn = {
        minus(at, (vector){origin[0], origin[1], origin[2]}),
        slerp(rotation_3d(&job->previous, i), rotation_3d(&job->current, i), job->alpha),
        {1, 1, 1}};
    if (scales->x)
        drawn.scale =
            (vector){item(scales->x, scales->stride, i), item(scales->y, scales->stride, i),
                     item(scales->z, scales->stride, i)};
    return drawn;
}

static vector position_2d(const pila2_poses *poses, size_t i) {
    size_t stride = poses->position_stride;
    return (vector){item(poses->x, stride, i), item(poses->y, stride, i), 0};
}

static double angle_2d(const pila2_poses *poses, size_t i) {
    size_t stride = poses->rotation_stride;
    return poses->angle ? item(poses->angle, stride, i)
                        : atan2(item(poses->sine, stride, i), item(poses->cosine, stride, i));
}

static transform transform_2d(const void *job_2d, const double *origin, size_t i) {
    const pila2_interpolation *job = job_2d;
    const pila2_scales *scales = &job->scales;
    vector at = lerp(position_2d(&job->previous, i), position_2d(&job->current, i), job->alpha);
    double angle = lerp_angle(angle_2d(&job->previous, i), angle_2d(&job->current, i), job->alpha);
    transform drawn = {
        minus(at, (vector){origin[0], origin[1], 0}), about((vector){0, 0, angle}), {1, 1, 1}};
    if (scales->x)
        drawn.scale =
            (vector){item(scales->x, scales->stride, i), item(scales->y, scales->stride, i), 1};
    return drawn;
}

/* ---- Writing an instance ---- */

/* A matrix's columns are what becomes of the three axes, and of the origin. */
static void write_matrix(float *to, transform drawn, int rows, int row_step, int column_step) {
    vector columns[4] = {rotated(drawn.rotation, (vector){drawn.scale.x, 0, 0}),
                         rotated(drawn.rotation, (vector){0, drawn.scale.y, 0}),
                         rotated(drawn.rotation, (vector){0, 0, drawn.scale.z}), drawn.translation};
    for (int column = 0; column < 4; column++) {
        double entries[4] = {columns[column].x, columns[column].y, columns[column].z, column == 3};
        for (int row = 0; row < rows; row++)
            to[row * row_step + column * column_step] = (float)entries[row];
    }
}

static void write_parts(float *to, transform drawn) {
    vector t = drawn.translation, v = drawn.rotation.v, s = drawn.scale;
    double parts[10] = {t.x, t.y, t.z, v.x, v.y, v.z, drawn.rotation.w, s.x, s.y, s.z};
    for (int i = 0; i < 10; i++) to[i] = (float)parts[i];
}

static void write_instance(const pila_instance_buffer *buffer, size_t i, transform drawn) {
    size_t stride = buffer->stride ? buffer->stride : pila_layout_size(buffer->layout);
    float *to = (float *)buffer->data + i * (stride / sizeof(float));
    switch (buffer->layout) {
    case PILA_LAYOUT_MAT4_COLUMNS: write_matrix(to, drawn, 4, 1, 4); break;
    case PILA_LAYOUT_MAT4_ROWS: write_matrix(to, drawn, 4, 4, 1); break;
    case PILA_LAYOUT_MAT3X4_ROWS: write_matrix(to, drawn, 3, 4, 1); break;
    case PILA_LAYOUT_MAT3X4_COLUMNS: write_matrix(to, drawn, 3, 1, 3); break;
    case PILA_LAYOUT_MAT2X4_ROWS: write_matrix(to, drawn, 2, 4, 1); break;
    case PILA_LAYOUT_TRS: write_parts(to, drawn); break;
    }
}

/* However it is turned, the mesh stays within its radius times its largest scale. */
static void grow_box(pila_drawing *drawing, transform drawn) {
    double centre[3] = {drawn.translation.x, drawn.translation.y, drawn.translation.z};
    double scale = fmax(fabs(drawn.scale.x), fabs(drawn.scale.y));
    if (drawing->axes == 3) scale = fmax(scale, fabs(drawn.scale.z));
    double reach = scale * drawing->buffer->mesh_radius;
    for (int axis = 0; axis < (drawing->axes == 3 ? 3 : 2); axis++)
        pila_draw_box_grow(&drawing->box, axis, (float)(centre[axis] - reach),
                           (float)(centre[axis] + reach));
}

/* ---- The public calls ---- */

typedef transform transform_of(const void *job, const double *origin, size_t i);

static void draw_all(pila_interpolation *begun, const void *job, transform_of *transform_at) {
    const pila_instance_buffer *buffer = begun->drawing.buffer;
    for (size_t place = 0; place < begun->source.count; place++) {
        size_t i = begun->source.indices ? begun->source.indices[place] : place;
        transform drawn = transform_at(job, buffer->origin, i);
        write_instance(buffer, i, drawn);
        grow_box(&begun->drawing, drawn);
    }
    pila_drawing_end(&begun->drawing);
}

pila_status pila3_interpolate_reference(const pila3_interpolation *job,
                                        pila_instance_buffer *buffer) {
    pila_call call = pila_call_begin(__func__);
    pila_interpolation begun;
    if (pila3_interpolation_begin(&call, job, buffer, &begun)) draw_all(&begun, job, transform_3d);
    return pila_call_end(&call);
}

pila_status pila2_interpolate_reference(const pila2_interpolation *job,
                                        pila_instance_buffer *buffer) {
    pila_call call = pila_call_begin(__func__);
    pila_interpolation begun;
    if (pila2_interpolation_begin(&call, job, buffer, &begun)) draw_all(&begun, job, transform_2d);
    return pila_call_end(&call);
}

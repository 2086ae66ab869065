/* Rotations with the same bits on every platform, which the C library's sine does not give. */
#ifndef BENCH_SCENES_TURNING_H
#define BENCH_SCENES_TURNING_H

#include "scenes/scene.h"
#include "scenes/vector.h"

/* The cosine and the sine, from the series of exp(i angle). The angle is within one turn of 0. */
static inline vec3 circle_point(float angle) {
    double x = 0, y = 0, term_x = 1, term_y = 0;
    for (int power = 1; power <= 40; power++) {
        x += term_x;
        y += term_y;
        double factor = (double)angle / power, next_x = -term_y * factor;
        term_y = term_x * factor;
        term_x = next_x;
    }
    return (vec3){(float)x, (float)y, 0};
}

/* The angle of `steps` out of the `count` that make one turn. */
static inline float share_of_turn(float steps, int count) {
    return 6.2831853f * steps / (float)count;
}

static inline vec3 turned(pila_quat q, vec3 v) {
    vec3 axis = {q.x, q.y, q.z}, twice = times(cross(axis, v), 2);
    return plus(v, plus(times(twice, q.w), cross(axis, twice)));
}

static inline pila_quat rotation_about_z(float angle) {
    vec3 half = circle_point(0.5f * angle);
    return (pila_quat){0, 0, half.y, half.x};
}

/* `second`, and then `first`. */
static inline pila_quat composed(pila_quat first, pila_quat second) {
    vec3 a = {first.x, first.y, first.z}, b = {second.x, second.y, second.z};
    vec3 v = plus(plus(times(a, second.w), times(b, first.w)), cross(a, b));
    return (pila_quat){v.x, v.y, v.z, first.w * second.w - dot(a, b)};
}

static inline pila_quat inverse_of(pila_quat q) { return (pila_quat){-q.x, -q.y, -q.z, q.w}; }

/* In either dimension. */
static inline pila_quat motion_rotation(const scene_motion *motion) {
    return motion->angle != 0 ? rotation_about_z(motion->angle) : motion->rotation;
}

/* A pose that is given in the world, in the axes of a body. */
static inline scene_motion motion_relative(const scene_motion *body, const scene_motion *pose) {
    vec3 offset = minus(pose->position, body->position);
    return (scene_motion){.position = turned(inverse_of(motion_rotation(body)), offset),
                          .rotation = composed(inverse_of(body->rotation), pose->rotation),
                          .angle = remainderf(pose->angle - body->angle, 6.2831853f)};
}

/* The reverse. */
static inline scene_motion motion_absolute(const scene_motion *body, const scene_motion *pose) {
    return (scene_motion){.position =
                              plus(body->position, turned(motion_rotation(body), pose->position)),
                          .rotation = composed(body->rotation, pose->rotation),
                          .angle = remainderf(body->angle + pose->angle, 6.2831853f)};
}

/* From a body's own axes to those around it, in either dimension. */
static inline vec3 motion_turn(const scene_motion *motion, vec3 v) {
    return turned(motion_rotation(motion), v);
}

#endif

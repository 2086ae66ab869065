/* The public fields of every struct of release 0.1, in order. A list calls F(type, name) for a
 * field, and A(type, name, count) for an array. Private fields are left out: those of a shape, and
 * an instance buffer's `history`. */
#ifndef COMPATIBILITY_FIELDS_H
#define COMPATIBILITY_FIELDS_H

#include "dimension.h"

typedef void *allocate_function(void *, size_t, size_t);
typedef void release_function(void *, void *, size_t);
typedef void run_function(void *, pila_job *, void *, int);

/* clang-format off */
#define ALLOCATOR_FIELDS(F, A) F(allocate_function *, allocate) F(release_function *, release) \
    F(void *, context)
#define VEC2_FIELDS(F, A) F(float, x) F(float, y)
#define VEC3_FIELDS(F, A) F(float, x) F(float, y) F(float, z)
#define QUAT_FIELDS(F, A) F(float, x) F(float, y) F(float, z) F(float, w)
#define POSE_FIELDS(F, A) F(vec, position) F(rotation, rotation)
#define BODY_FIELDS(F, A) F(uint64_t, id)
#define BODY_LIST_FIELDS(F, A) F(pila_body *, bodies) F(size_t, capacity) F(size_t, count)
#define FILTER_FIELDS(F, A) F(uint64_t, category) F(uint64_t, mask)
#define SETTINGS_FIELDS(F, A) F(double, step_seconds) F(int, max_steps_per_frame) F(int, substeps) \
    F(int, iterations) F(int, threads) F(pila_solver, solver) F(pila_backend, backend) \
    F(bool, sleep) F(float, contact_hertz) F(float, contact_damping_ratio) \
    F(float, max_push_speed) F(float, min_bounce_speed) F(float, min_hit_speed) \
    F(float, sleep_speed) F(float, sleep_seconds) F(float, max_speed) F(float, max_spin) \
    F(uint32_t, max_contacts)
#define JOB_SYSTEM_FIELDS(F, A) F(run_function *, run) F(void *, context)
#define FRAME_FIELDS(F, A) F(int, steps) F(float, alpha) F(double, dropped_seconds)
#define CLOCK_FIELDS(F, A) F(double, step_seconds) F(int, max_steps_per_frame) \
    F(double, leftover_seconds) F(uint32_t, cookie)
#define WORLD_DEF_FIELDS(F, A) F(vec, gravity) F(pila_settings, settings) F(uint32_t, cookie) \
    F(float, units_per_metre) F(pila_allocator, allocator) F(pila_job_system, jobs)
#define BODY_DEF_FIELDS(F, A) F(pila_body_type, type) F(PILA(shape), shape) F(vec, position) \
    F(rotation, rotation) F(vec, linear_velocity) F(spin, angular_velocity) F(float, density) \
    F(float, friction) F(float, restitution) F(uint32_t, group) F(vec, scale) F(uint32_t, cookie) \
    F(float, mass) F(spin, inertia) F(float, linear_damping) F(float, angular_damping) \
    F(float, gravity_scale) F(uint64_t, user) F(pila_filter, filter) F(uint32_t, locks) \
    F(uint32_t, reports) F(bool, sensor) F(bool, can_sleep) F(bool, enabled) \
    IN_3D(F(bool, gyroscopic))
#define BODY_STATE_FIELDS(F, A) F(vec, position) F(rotation, rotation) F(vec, linear_velocity) \
    F(spin, angular_velocity) F(bool, awake) F(uint32_t, slot) F(uint32_t, group)
#define EVENT_FIELDS(F, A) F(pila_event_kind, kind) F(uint64_t, step) F(pila_body, a) \
    F(pila_body, b) F(uint64_t, user_a) F(uint64_t, user_b)
#define HIT_FIELDS(F, A) F(uint64_t, step) F(pila_body, a) F(pila_body, b) F(uint64_t, user_a) \
    F(uint64_t, user_b) F(vec, point) F(vec, normal) F(float, speed) F(float, impulse)
#define EVENTS_FIELDS(F, A) F(const pila_event *, events) F(size_t, event_count) \
    F(const PILA(hit) *, hits) F(size_t, hit_count)
#define CONTACT_POINT_FIELDS(F, A) F(vec, position) F(float, separation) F(float, normal_force)
#define CONTACT_FIELDS(F, A) F(pila_body, other) F(vec, normal) F(float, normal_force) \
    F(vec, friction_force) F(int, point_count) A(PILA(contact_point), points, 2 * DIMENSION - 2)
#define QUERY_FILTER_FIELDS(F, A) F(pila_filter, filter) F(pila_body, ignored) F(bool, sensors)
#define RAY_FIELDS(F, A) F(vec, origin) F(vec, translation)
#define RAY_HIT_FIELDS(F, A) F(pila_body, body) F(vec, point) F(vec, normal) F(float, fraction)
#define RANGE_FIELDS(F, A) F(size_t, first) F(size_t, count)
#define INSTANCE_BUFFER_FIELDS(F, A) F(void *, data) F(size_t, capacity) F(size_t, stride) \
    F(pila_layout, layout) F(bool, keeps_contents) F(size_t, count) F(size_t, written) \
    A(double, origin, 3) F(pila_range *, ranges) F(size_t, range_capacity) F(size_t, range_count) \
    F(float, mesh_radius) F(pila_vec3, lower) F(pila_vec3, upper)
#define POSES_FIELDS(F, A) F(const float *, x) F(const float *, y) \
    IN_3D(F(const float *, z) F(const float *, qx) F(const float *, qy)) \
    IN_3D(F(const float *, qz) F(const float *, qw)) \
    IN_2D(F(const float *, angle) F(const float *, cosine) F(const float *, sine)) \
    F(size_t, position_stride) F(size_t, rotation_stride)
#define SCALES_FIELDS(F, A) F(const float *, x) F(const float *, y) IN_3D(F(const float *, z)) \
    F(size_t, stride)
#define INTERPOLATION_FIELDS(F, A) F(PILA(poses), previous) F(PILA(poses), current) \
    F(size_t, count) F(float, alpha) F(pila_backend, backend) F(uint32_t, cookie) \
    F(PILA(scales), scales) F(const uint32_t *, indices) F(size_t, index_count)
#define BODIES_FIELDS(F, A) F(size_t, count) F(float *, x) F(float *, y) \
    IN_3D(F(float *, z) F(float *, qx) F(float *, qy)) IN_3D(F(float *, qz) F(float *, qw)) \
    IN_2D(F(float *, angle)) F(float *, vx) F(float *, vy) \
    IN_3D(F(float *, vz) F(float *, wx) F(float *, wy)) IN_3D(F(float *, wz)) IN_2D(F(float *, w)) \
    F(const float *, inverse_mass) \
    IN_3D(F(const float *, inverse_inertia_x) F(const float *, inverse_inertia_y)) \
    IN_3D(F(const float *, inverse_inertia_z)) IN_2D(F(const float *, inverse_inertia))
#define MANIFOLD_POINT_FIELDS(F, A) F(vec, position) F(float, separation) F(float, impulse) \
    F(float, total_impulse)
#define MANIFOLD_FIELDS(F, A) F(uint32_t, a) F(uint32_t, b) F(vec, normal) F(float, friction) \
    F(float, restitution) F(int, point_count) A(PILA(manifold_point), points, 2 * DIMENSION - 2) \
    F(vec, friction_impulse) IN_3D(F(float, twist_impulse))
#define BATCH_FIELDS(F, A) F(PILA(bodies), bodies) F(PILA(manifold) *, manifolds) \
    F(size_t, manifold_count) F(vec, gravity) F(pila_settings, settings) F(float, units_per_metre) \
    F(pila_workspace *, workspace) F(uint32_t, cookie)
#define STATS_FIELDS(F, A) F(uint64_t, steps) F(pila_backend, backend) F(size_t, bodies) \
    F(size_t, awake_bodies) F(size_t, pairs) F(size_t, contacts) F(size_t, bytes) F(size_t, tiles) \
    F(size_t, solved_contacts) F(size_t, overflow_contacts) F(size_t, solver_lanes) \
    F(size_t, measured_pairs) F(size_t, made_manifolds) F(size_t, escaped_bodies) \
    F(size_t, swept_bodies) F(double, step_seconds) F(double, serial_seconds) \
    A(double, stage_seconds, 7)
/* clang-format on */

#endif

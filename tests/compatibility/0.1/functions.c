/* Every function and callback of release 0.1 keeps its signature, and the library defines it. */
#include "dimension.h"

typedef PILA(world) *writer;
typedef const PILA(world) *reader;

typedef struct function {
    const char *name;
    bool has_signature;
    void (*address)(void);
} function;

#define FUNCTION(result, name, ...)                                                                \
    { #name, HAS_TYPE(&(name), result (*)(__VA_ARGS__)), (void (*)(void))(name) }
#define CALL(name, ...) FUNCTION(pila_status, name, __VA_ARGS__)

/* It is not static, so the linker must find every address. */
const function functions[] = {
    FUNCTION(const char *, pila_version, void),
    FUNCTION(const char *, pila_last_error, void),
    FUNCTION(bool, pila_backend_available, pila_backend),
    FUNCTION(pila_backend, pila_backend_widest, void),
    FUNCTION(const char *, pila_backend_name, pila_backend),
    FUNCTION(pila_settings, pila_settings_default, void),
    FUNCTION(float, pila_settings_contact_hertz, const pila_settings *),
    FUNCTION(pila3_shape, pila3_box, float, float, float),
    FUNCTION(pila2_shape, pila2_box, float, float),
    FUNCTION(pila3_shape, pila3_sphere, float),
    FUNCTION(pila2_shape, pila2_circle, float),
    FUNCTION(PILA(shape), PILA(capsule), float, float),
    FUNCTION(pila_clock, pila_clock_default, void),
    CALL(pila_clock_advance, pila_clock *, double, pila_frame *),
    FUNCTION(PILA(world_def), PILA(world_def_default), void),
    CALL(PILA(world_create), const PILA(world_def) *, writer *),
    FUNCTION(void, PILA(world_destroy), writer),
    CALL(PILA(world_step), writer),
    CALL(PILA(world_advance), writer, double, pila_frame *),
    CALL(PILA(world_set_step_callback), writer, pila_step_callback *, void *),
    CALL(PILA(world_get_settings), reader, pila_settings *),
    CALL(PILA(world_set_settings), writer, const pila_settings *),
    CALL(PILA(world_get_gravity), reader, vec *),
    CALL(PILA(world_set_gravity), writer, vec),
    CALL(PILA(world_shift_origin), writer, vec),
    CALL(PILA(world_list_awake), reader, pila_body_list *),
    CALL(PILA(world_list_moved), reader, pila_body_list *),
    CALL(PILA(world_read_poses), reader, const pila_body *, size_t, float, PILA(pose) *),
    FUNCTION(PILA(body_def), PILA(body_def_default), void),
    CALL(PILA(body_create), writer, const PILA(body_def) *, pila_body *),
    CALL(PILA(body_create_many), writer, const PILA(body_def) *, size_t, pila_body *),
    CALL(PILA(body_destroy), writer, pila_body),
    CALL(PILA(body_destroy_many), writer, const pila_body *, size_t),
    FUNCTION(bool, PILA(body_exists), reader, pila_body),
    CALL(PILA(body_get_state), reader, pila_body, PILA(body_state) *),
    CALL(PILA(body_get_def), reader, pila_body, PILA(body_def) *),
    CALL(PILA(body_get_pose), reader, pila_body, float, PILA(pose) *),
    CALL(PILA(body_get_velocity_at), reader, pila_body, vec, vec *),
    CALL(PILA(body_get_user), reader, pila_body, uint64_t *),
    CALL(PILA(body_teleport), writer, pila_body, vec, rotation),
    CALL(PILA(body_set_velocity), writer, pila_body, vec, spin),
    CALL(PILA(body_set_target), writer, pila_body, vec, rotation),
    CALL(PILA(body_set_force), writer, pila_body, vec, spin),
    CALL(PILA(body_get_force), reader, pila_body, vec *, spin *),
    CALL(PILA(body_apply_impulse), writer, pila_body, vec),
    CALL(PILA(body_apply_impulse_at), writer, pila_body, vec, vec),
    CALL(PILA(body_apply_angular_impulse), writer, pila_body, spin),
    CALL(PILA(body_wake), writer, pila_body),
    CALL(PILA(body_sleep), writer, pila_body),
    CALL(PILA(body_set_can_sleep), writer, pila_body, bool),
    CALL(PILA(body_set_type), writer, pila_body, pila_body_type),
    CALL(PILA(body_set_shape), writer, pila_body, PILA(shape)),
    CALL(PILA(body_set_material), writer, pila_body, float, float),
    CALL(PILA(body_set_mass), writer, pila_body, float, spin),
    CALL(PILA(body_set_damping), writer, pila_body, float, float),
    CALL(PILA(body_set_gravity_scale), writer, pila_body, float),
    CALL(PILA(body_set_locks), writer, pila_body, uint32_t),
    CALL(PILA(body_set_filter), writer, pila_body, pila_filter),
    CALL(PILA(body_set_reports), writer, pila_body, uint32_t),
    CALL(PILA(body_set_enabled), writer, pila_body, bool),
    CALL(PILA(body_set_group), writer, pila_body, uint32_t),
    CALL(PILA(body_set_scale), writer, pila_body, vec),
    CALL(PILA(body_set_user), writer, pila_body, uint64_t),
    CALL(PILA(world_get_events), reader, PILA(events) *),
    CALL(PILA(body_get_contacts), reader, pila_body, PILA(contact) *, size_t, size_t *),
    FUNCTION(pila_query_filter, pila_query_filter_default, void),
    CALL(PILA(world_cast_ray), reader, PILA(ray), const pila_query_filter *, PILA(ray_hit) *),
    CALL(PILA(world_cast_rays), reader, const PILA(ray) *, size_t, const pila_query_filter *,
         PILA(ray_hit) *),
    CALL(pila3_world_cast_sphere, const pila3_world *, pila3_ray, float, const pila_query_filter *,
         pila3_ray_hit *),
    CALL(pila2_world_cast_circle, const pila2_world *, pila2_ray, float, const pila_query_filter *,
         pila2_ray_hit *),
    CALL(PILA(world_overlap_shape), reader, PILA(shape), PILA(pose), const pila_query_filter *,
         pila_body_list *),
    CALL(PILA(world_overlap_box), reader, vec, vec, const pila_query_filter *, pila_body_list *),
    CALL(PILA(world_draw_lines), reader, uint32_t, PILA(line_callback) *, void *),
    FUNCTION(size_t, pila_layout_size, pila_layout),
    FUNCTION(void, pila_instance_buffer_invalidate, pila_instance_buffer *),
    CALL(PILA(world_write_instances), reader, uint32_t, float, pila_instance_buffer *),
    CALL(PILA(group_get_count), reader, uint32_t, size_t *),
    CALL(PILA(group_get_body), reader, uint32_t, uint32_t, pila_body *),
    CALL(PILA(group_read_users), reader, uint32_t, pila_range, uint64_t *),
    FUNCTION(PILA(interpolation), PILA(interpolation_default), void),
    CALL(PILA(interpolate), const PILA(interpolation) *, pila_instance_buffer *),
    CALL(PILA(interpolate_reference), const PILA(interpolation) *, pila_instance_buffer *),
    CALL(PILA(world_capture), reader, pila_snapshot **),
    CALL(PILA(world_restore), writer, const pila_snapshot *),
    FUNCTION(void, pila_snapshot_destroy, pila_snapshot *),
    CALL(pila_workspace_create, const pila_allocator *, pila_workspace **),
    FUNCTION(void, pila_workspace_destroy, pila_workspace *),
    FUNCTION(PILA(batch), PILA(batch_default), void),
    CALL(PILA(solve), const PILA(batch) *),
    CALL(PILA(solve_reference), const PILA(batch) *),
    FUNCTION(const char *, pila_stage_name, pila_stage),
    CALL(PILA(world_get_stats), reader, pila_stats *),
    CALL(PILA(world_get_hash), reader, uint64_t *),
};

int main(void) {
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        check_at(functions[i].has_signature, functions[i].name, __FILE__, __LINE__);
    CHECK(HAS_TYPE((pila_job *)0, void (*)(void *, int)));
    CHECK(HAS_TYPE((pila_step_callback *)0, void (*)(void *, uint64_t)));
    CHECK(HAS_TYPE((PILA(line_callback) *)0, void (*)(void *, vec, vec, uint32_t)));
    return EXIT_SUCCESS;
}

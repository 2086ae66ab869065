/* Every struct of release 0.1 keeps its fields' names, types and order, and gains fields only at
 * its end. Only shapes and `pila_settings` may grow inside another struct, so a field keeps its
 * offset unless it comes after one of those. */
#include "fields.h"

#include <string.h>

/* A positional initialiser leaves the fields of later releases zero. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

/* NOLINTBEGIN(bugprone-macro-parentheses): types and declared names take none */
#define DECLARE(type, name) type name;
#define DECLARE_ARRAY(type, name, count) type name[count];

#define ASSERT_FIELD(pointer, name)                                                                \
    _Static_assert(HAS_TYPE(&ones.name, pointer), #name " has another type");                      \
    _Static_assert(offsetof(current, name) == offsetof(frozen, name), #name " has moved");
#define ASSERT(type, name) ASSERT_FIELD(type *, name)
#define ASSERT_ARRAY(type, name, count) ASSERT_FIELD(type(*)[count], name)

#define VALUE(type, name) ones.name,
#define ARRAY_VALUE(type, name, count) {ones.name[0]},

#define CHECK_SET(type, name) CHECK(*(const char *)&copy.name == 1);
#define CHECK_ARRAY_SET(type, name, count) CHECK_SET(type, name)

/* A field that was put into padding moves no offset, but it takes a value from a positional
 * initialiser, which then leaves the last field zero. Bytes of 1 are valid in every field. */
#define CHECK_STRUCT(type, FIELDS, may_grow)                                                       \
    do {                                                                                           \
        typedef type current;                                                                      \
        typedef struct {                                                                           \
            FIELDS(DECLARE, DECLARE_ARRAY)                                                         \
        } frozen;                                                                                  \
        current ones;                                                                              \
        memset(&ones, 1, sizeof ones);                                                             \
        FIELDS(ASSERT, ASSERT_ARRAY)                                                               \
        _Static_assert(may_grow || sizeof(current) == sizeof(frozen), #type " has grown");         \
        current copy = {FIELDS(VALUE, ARRAY_VALUE)};                                               \
        FIELDS(CHECK_SET, CHECK_ARRAY_SET)                                                         \
    } while (0)
/* NOLINTEND(bugprone-macro-parentheses) */

static void check_structs_that_keep_their_size(void) {
    CHECK_STRUCT(pila_allocator, ALLOCATOR_FIELDS, false);
    CHECK_STRUCT(pila_vec2, VEC2_FIELDS, false);
    CHECK_STRUCT(pila_vec3, VEC3_FIELDS, false);
    CHECK_STRUCT(pila_quat, QUAT_FIELDS, false);
    CHECK_STRUCT(PILA(pose), POSE_FIELDS, false);
    CHECK_STRUCT(pila_body, BODY_FIELDS, false);
    CHECK_STRUCT(pila_filter, FILTER_FIELDS, false);
    CHECK_STRUCT(pila_job_system, JOB_SYSTEM_FIELDS, false);
    CHECK_STRUCT(PILA(contact_point), CONTACT_POINT_FIELDS, false);
    CHECK_STRUCT(PILA(poses), POSES_FIELDS, false);
    CHECK_STRUCT(PILA(scales), SCALES_FIELDS, false);
    CHECK_STRUCT(PILA(bodies), BODIES_FIELDS, false);
    CHECK_STRUCT(PILA(manifold_point), MANIFOLD_POINT_FIELDS, false);
}

static void check_structs_that_may_grow(void) {
    CHECK_STRUCT(pila_body_list, BODY_LIST_FIELDS, true);
    CHECK_STRUCT(pila_settings, SETTINGS_FIELDS, true);
    CHECK_STRUCT(pila_frame, FRAME_FIELDS, true);
    CHECK_STRUCT(pila_clock, CLOCK_FIELDS, true);
    CHECK_STRUCT(PILA(world_def), WORLD_DEF_FIELDS, true);
    CHECK_STRUCT(PILA(body_def), BODY_DEF_FIELDS, true);
    CHECK_STRUCT(PILA(body_state), BODY_STATE_FIELDS, true);
    CHECK_STRUCT(pila_event, EVENT_FIELDS, true);
    CHECK_STRUCT(PILA(hit), HIT_FIELDS, true);
    CHECK_STRUCT(PILA(events), EVENTS_FIELDS, true);
    CHECK_STRUCT(PILA(contact), CONTACT_FIELDS, true);
    CHECK_STRUCT(pila_query_filter, QUERY_FILTER_FIELDS, true);
    CHECK_STRUCT(PILA(ray), RAY_FIELDS, true);
    CHECK_STRUCT(PILA(ray_hit), RAY_HIT_FIELDS, true);
    CHECK_STRUCT(pila_range, RANGE_FIELDS, true);
    CHECK_STRUCT(pila_instance_buffer, INSTANCE_BUFFER_FIELDS, true);
    CHECK_STRUCT(PILA(interpolation), INTERPOLATION_FIELDS, true);
    CHECK_STRUCT(PILA(manifold), MANIFOLD_FIELDS, true);
    CHECK_STRUCT(PILA(batch), BATCH_FIELDS, true);
    CHECK_STRUCT(pila_stats, STATS_FIELDS, true);
}

int main(void) {
    check_structs_that_keep_their_size();
    check_structs_that_may_grow();
    return EXIT_SUCCESS;
}

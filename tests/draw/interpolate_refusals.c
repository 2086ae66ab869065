/* What interpolation refuses, in the kernels and the reference alike. */
#include "draw/poses.h"

enum { COUNT = 20 };

static poses bodies;
static canvas sheet;
static any_job job;
static pila_instance_buffer buffer;

static void begin(void) {
    rng random = begin_trial(0);
    bodies = random_poses(&random, COUNT, COLUMNS);
    sheet = new_canvas(COUNT, PILA_LAYOUT_MAT4_COLUMNS, 0, 0);
    job = bodies.job;
    buffer = sheet.buffer;
}

static void end(void) {
    end_canvas(&sheet);
    end_poses(&bodies);
}

/* Also puts the job and the buffer right again. */
static void refused(pila_status status, const char *field) {
    describe_case("%s", field);
    assert_refused(PILA(interpolate)(&job, &buffer), status, field);
    assert_refused(PILA(interpolate_reference)(&job, &buffer), status, field);
    assert_count(buffer.count, status == PILA_ERROR_CAPACITY ? COUNT : 0);
    assert_guards_hold(&sheet, 0);
    job = bodies.job;
    buffer = sheet.buffer;
}

#define REFUSE(change, field) ((change), refused(PILA_ERROR_ARGUMENT, field))

TEST(a_bad_job_is_refused_by_name) {
    begin();
    REFUSE(job.cookie = 0, "job.cookie");
    REFUSE(job.alpha = -0.001f, "job.alpha");
    REFUSE(job.alpha = 1.001f, "job.alpha");
    REFUSE(job.alpha = NAN, "job.alpha");
    REFUSE(job.backend = (pila_backend)99, "job.backend");
    REFUSE(job.previous.x = NULL, "job.previous.x");
    REFUSE(job.current.y = NULL, "job.current.y");
    REFUSE(job.scales.y = NULL, "job.scales.y");
    REFUSE(job.previous.position_stride = 6, "job.previous.position_stride");
    REFUSE(job.current.rotation_stride = SIZE_MAX - 3, "job.current.rotation_stride");
    REFUSE(job.scales.stride = 1, "job.scales.stride");
    REFUSE(job.index_count = 1, "job.indices");
    job.index_count = 2;
    REFUSE((job.indices = (const uint32_t[]){3, COUNT}), "job.indices[1]");
#if DIMENSIONS == 3
    REFUSE(job.current.qw = NULL, "job.current.qw");
#else
    REFUSE(job.current.angle = job.current.cosine = job.current.sine = NULL, "job.current.angle");
    REFUSE(job.current.angle = job.current.sine = job.current.x, "job.current has both");
    job.current.cosine = job.current.x;
    REFUSE(job.current.angle = job.current.sine = NULL, "job.current.sine");
#endif
    assert_refused(PILA(interpolate)(NULL, &buffer), PILA_ERROR_ARGUMENT, "job");
    end();
}

TEST(a_bad_buffer_is_refused_by_name) {
    begin();
    REFUSE(buffer.data = NULL, "buffer.data");
    REFUSE(buffer.data = (char *)buffer.data + 2, "buffer.data");
    REFUSE(buffer.layout = (pila_layout)LAYOUTS, "buffer.layout");
    REFUSE(buffer.stride = 60, "buffer.stride");
    REFUSE(buffer.stride = 66, "buffer.stride");
    REFUSE(buffer.stride = SIZE_MAX / 8 + 1, "buffer.stride");
    REFUSE(buffer.origin[1] = NAN, "buffer.origin[1]");
    REFUSE(buffer.range_capacity = 1, "buffer.ranges");
    REFUSE(buffer.mesh_radius = -1, "buffer.mesh_radius");
    REFUSE(buffer.mesh_radius = INFINITY, "buffer.mesh_radius");
    buffer.origin[0] = 1e300;
    refused(PILA_ERROR_LIMIT, "buffer.origin[0]");
    assert_refused(PILA(interpolate)(&job, NULL), PILA_ERROR_ARGUMENT, "buffer");
    end();
}

TEST(a_buffer_that_is_too_small_gets_the_count_needed) {
    begin();
    buffer.capacity = COUNT - 1;
    refused(PILA_ERROR_CAPACITY, "buffer.capacity");
    buffer = (pila_instance_buffer){0};
    refused(PILA_ERROR_CAPACITY, "buffer.capacity");
    end();
}

TEST(an_empty_job_needs_no_memory) {
    any_job empty = PILA(interpolation_default)();
    pila_instance_buffer none = {.count = 1, .written = 1};
    assert_ok(PILA(interpolate)(&empty, &none));
    assert_count(none.count + none.written, 0);
}

TEST(a_layout_tells_its_size) {
    const int floats[] = {16, 16, 12, 12, 8, 10, 0};
    for (int layout = 0; layout <= LAYOUTS; layout++)
        assert_count(pila_layout_size((pila_layout)layout), 4 * floats[layout]);
}

/* Checking the poses that the caller gives to the interpolation pass. */
#include "draw/interpolate.h"

#include "given_poses.h"

#include "names.h"
#include "vector.h"

typedef PILA_N(interpolation) public_job;

public_job PILA_N(interpolation_default)(void) { return (public_job){.cookie = PILA_COOKIE}; }

static bool take_columns(pila_call *call, const public_job *job, pila_draw_columns *source) {
    *source = (pila_draw_columns){.indices = job->indices,
                                  .count = job->indices ? job->index_count : job->count};
    column_list list = {call, job->count, source->columns, "job.previous", 0};
    if (!take_poses(&list, &job->previous)) return false;
    list.owner = "job.current";
    if (!take_poses(&list, &job->current)) return false;
    list.owner = "job.scales";
    return take_scales(&list, &job->scales);
}

static bool check_indices(pila_call *call, const public_job *job) {
    if (!pila_check_array(call, "job.indices", job->indices, job->index_count)) return false;
    for (size_t i = 0; i < job->index_count; i++)
        if (job->indices[i] >= job->count)
            return pila_fail(call, PILA_ERROR_ARGUMENT,
                             "job.indices[%llu] is %u, and must be below job.count, which is %llu",
                             (unsigned long long)i, (unsigned)job->indices[i],
                             (unsigned long long)job->count);
    return true;
}

/* Indices that are not in rising order are reported as one range around them all. */
static void list_indices(pila_ranges *ranges, const uint32_t *indices, size_t count) {
    if (count == 0 || ranges->capacity == 0) return;
    uint32_t lowest = indices[0], highest = indices[0];
    bool rising = true;
    for (size_t i = 1; i < count; i++) {
        rising &= indices[i] >= highest;
        lowest = min_u32(lowest, indices[i]);
        highest = max_u32(highest, indices[i]);
    }
    if (!rising) pila_ranges_add(ranges, lowest, (size_t)highest + 1);
    for (size_t i = 0; rising && i < count; i++)
        pila_ranges_add(ranges, indices[i], (size_t)indices[i] + 1);
}

bool PILA_N(interpolation_begin)(pila_call *call, const public_job *job,
                                 pila_instance_buffer *buffer, pila_interpolation *begun) {
    if (!pila_check_pointer(call, "job", job)) return false;
    begun->backend = job->backend;
    if (!pila_check_cookie(call, "job.cookie", job->cookie) ||
        !pila_check_between(call, "job.alpha", job->alpha, 0, 1) ||
        !pila_check_backend(call, "job.backend", &begun->backend) ||
        !take_columns(call, job, &begun->source) || !check_indices(call, job) ||
        !pila_check_buffer(call, buffer, job->count))
        return false;
    pila_drawing *drawing = &begun->drawing;
    *drawing = pila_drawing_begin(buffer, 0, NONE, AXES, job->count);
    drawing->written = begun->source.count;
    if (job->count && job->indices) {
        pila_drawing_resume(drawing);
        list_indices(&drawing->ranges, job->indices, job->index_count);
    } else if (job->count) {
        pila_ranges_add(&drawing->ranges, 0, job->count);
    }
    return true;
}

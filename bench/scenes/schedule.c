/* Lists and sorts a scene's changes, so that a step need not search its bodies for them. */
#include "scenes/schedule.h"

#include <stdlib.h>

/* No two changes tie, so every C library sorts them alike. */
static int by_step_and_body(const void *first, const void *second) {
    const scene_change *a = first, *b = second;
    if (a->step != b->step) return a->step < b->step ? -1 : 1;
    if (!a->joint != !b->joint) return a->joint ? 1 : -1;
    return (a->index > b->index) - (a->index < b->index);
}

bool schedule_create(schedule *schedule, const scene *scene) {
    *schedule = (struct schedule){0};
    size_t count = scene_count_changes(scene);
    if (count == 0) return true;
    scene_change *changes = schedule->changes = calloc(count + scene->joint_count, sizeof *changes);
    if (!changes) return false;
    for (size_t i = 0; i < scene->count; i++) {
        const scene_body *body = &scene->bodies[i];
        if (body->first_step > 0)
            changes[schedule->count++] = (scene_change){body->first_step, i, false, body, NULL};
        if (body->last_step > 0)
            changes[schedule->count++] = (scene_change){body->last_step + 1, i, true, body, NULL};
    }
    for (size_t i = 0; i < scene->joint_count; i++) {
        int step = scene->bodies[scene->joints[i].b].first_step;
        if (step > 0)
            changes[schedule->count++] = (scene_change){step, i, false, NULL, &scene->joints[i]};
    }
    qsort(changes, schedule->count, sizeof *changes, by_step_and_body);
    return true;
}

void schedule_free(schedule *schedule) {
    free(schedule->changes);
    *schedule = (struct schedule){0};
}

const scene_change *schedule_take(schedule *schedule) {
    if (schedule->taken == schedule->count) return NULL;
    if (schedule->changes[schedule->taken].step > schedule->steps + 1) return NULL;
    return &schedule->changes[schedule->taken++];
}

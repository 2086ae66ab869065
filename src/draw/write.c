/* Finds the blocks of a group that are out of date in a buffer, and has them drawn. */
#include "draw/write.h"

#include "draw/buffer.h"

/* One thread draws fewer instances than this in about the time that it takes to wake another. */
#define SHARED_INSTANCES 32768u
#define GRAIN_BLOCKS 64u

typedef struct group_write {
    const pila_group_source *source;
    const pila_group *group;
    bool is_partial;
    uint64_t seen;
    uint32_t first_block; /* of those to draw */
    pila_draw_target target;
    pila_draw_box boxes[PILA_MAX_THREADS];
} group_write;

static uint32_t skip_unchanged(const group_write *write, uint32_t block, uint32_t end) {
    const pila_groups *groups = write->source->groups;
    const uint32_t *blocks = write->group->blocks.at;
    while (block < end && !pila_groups_changed(groups, blocks[block], write->seen)) {
        bool section_is_still = block % SECTION_BLOCKS == 0 &&
                                !pila_groups_section_changed(groups, blocks[block], write->seen);
        block += section_is_still ? SECTION_BLOCKS : 1;
    }
    return min_u32(block, end);
}

static uint32_t skip_changed(const group_write *write, uint32_t block, uint32_t end) {
    const uint32_t *blocks = write->group->blocks.at;
    while (block < end && pila_groups_changed(write->source->groups, blocks[block], write->seen))
        block++;
    return block;
}

/* Takes the next run of slots to write from the blocks [*next, end). False if there is none. */
static bool next_run(const group_write *write, uint32_t *next, uint32_t end, pila_draw_run *run) {
    uint32_t first = write->is_partial ? skip_unchanged(write, *next, end) : *next;
    *next = write->is_partial ? skip_changed(write, first, end) : end;
    *run = (pila_draw_run){.records = write->source->groups->slots.at,
                           .blocks = write->group->blocks.at,
                           .extras = write->group->origin_count ? write->source->extras : NULL,
                           .extra_floats = write->source->extra_floats,
                           .first = first * BLOCK,
                           .end = min_u32(*next * BLOCK, write->group->count)};
    return first < end;
}

static void list_runs(const group_write *write, pila_drawing *drawing) {
    pila_draw_run run;
    for (uint32_t next = 0; next_run(write, &next, write->group->blocks.count, &run);) {
        drawing->written += run.end - run.first;
        pila_ranges_add(&drawing->ranges, run.first, run.end);
    }
}

static void draw_runs(void *context, uint32_t first, uint32_t end, int worker) {
    group_write *write = context;
    pila_draw_box box = write->boxes[worker];
    pila_draw_run run;
    for (uint32_t next = write->first_block + first;
         next_run(write, &next, write->first_block + end, &run);)
        write->source->kernels->draw_slots(&run, &write->target, &box);
    write->boxes[worker] = box;
}

static pila_workers *take_workers(pila_workers *workers, size_t instances) {
    return workers && workers->count > 1 && instances >= SHARED_INSTANCES &&
                   pila_workers_take(workers)
               ? workers
               : NULL;
}

static void share_runs(group_write *write, pila_drawing *drawing) {
    pila_workers *workers = take_workers(write->source->workers, drawing->written);
    int threads = workers ? workers->count : 1;
    for (int i = 0; i < threads; i++) write->boxes[i] = pila_draw_box_empty();
    write->first_block = (uint32_t)drawing->ranges.first / BLOCK;
    uint32_t blocks = blocks_for((uint32_t)drawing->ranges.end) - write->first_block;
    if (workers) pila_workers_wake(workers);
    pila_workers_share(workers, blocks, GRAIN_BLOCKS, draw_runs, write);
    if (workers) pila_workers_release(workers);
    for (int i = 0; i < threads; i++)
        for (int axis = 0; axis < drawing->axes; axis++)
            pila_draw_box_grow(&drawing->box, axis, write->boxes[i].lower[axis],
                               write->boxes[i].upper[axis]);
}

static bool check_drawn_group(pila_call *call, uint32_t group) {
    if (group == NONE)
        return pila_fail(call, PILA_ERROR_ARGUMENT, "group is PILA_GROUP_NONE, which is not drawn");
    return pila_check_signed(call, "group", group, PILA_MAX_GROUP);
}

bool pila_draw_group(pila_call *call, const pila_group_source *source, uint32_t group, float alpha,
                     pila_instance_buffer *buffer) {
    static const pila_group unused;
    if (!check_drawn_group(call, group) || !pila_check_between(call, "alpha", alpha, 0, 1))
        return false;
    const pila_group *found = pila_groups_find(source->groups, group);
    group_write write;
    write.source = source;
    write.group = found ? found : &unused;
    if (!pila_check_buffer(call, buffer, write.group->count)) return false;

    pila_drawing drawing =
        pila_drawing_begin(buffer, source->world, group, source->kernels->axes, write.group->count);
    write.is_partial = buffer->keeps_contents && pila_drawing_resume(&drawing);
    write.seen = drawing.seen;
    list_runs(&write, &drawing);
    if (drawing.written == drawing.count) {
        drawing.box = pila_draw_box_empty();
        write.is_partial = false;
    }
    write.target = pila_drawing_target(&drawing, alpha);
    share_runs(&write, &drawing);
    drawing.seen = source->groups->now;
    pila_drawing_end(&drawing);
    return true;
}

/* Finding the triangles of one patch of a height field. In 3D only. */
#include "surfaces/cells.h"

typedef struct interval {
    float from, to;
} interval;

INLINE float least(float a, float b) { return a < b ? a : b; }
INLINE float most(float a, float b) { return a > b ? a : b; }

/* What a probe covers along an axis, during some of its travel. */
INLINE interval covered(const walk_probe *probe, int axis, interval time, float grown) {
    float a = probe->travel[axis] * time.from, b = probe->travel[axis] * time.to;
    float half = probe->half[axis] + grown + 1e-6f * fabsf(b);
    return (interval){probe->centre[axis] + least(a, b) - half,
                      probe->centre[axis] + most(a, b) + half};
}

/* The part of its travel in which it overlaps a slab. */
INLINE interval time_within(const walk_probe *probe, int axis, interval slab, interval time) {
    if (fabsf(probe->travel[axis]) < 1e-18f) return time;
    float rate = 1 / probe->travel[axis];
    float a = (slab.from - probe->half[axis] - probe->centre[axis]) * rate,
          b = (slab.to + probe->half[axis] - probe->centre[axis]) * rate;
    return (interval){most(least(a, b) * 0.999998f, time.from),
                      least(most(a, b) * 1.000002f, time.to)};
}

typedef struct cell_range {
    uint32_t first, end;
} cell_range;

/* Those of a patch's row or column that overlap an interval. */
INLINE cell_range cells_within(interval range, float spacing, uint32_t first, uint32_t samples) {
    float low = (float)first, high = (float)min_u32(first + PATCH_CELLS, samples - 1);
    return (cell_range){(uint32_t)least(most(range.from / spacing, low), high),
                        (uint32_t)least(most(range.to / spacing + 1, low), high)};
}

INLINE bool collect_cell(collector *found, uint32_t i, uint32_t k, interval heights) {
    const pila_surface *surface = found->search->view.surface;
    const float *near = cell_heights(&surface->field, i, k), *far = near + surface->field.count_x;
    interval own = {least(least(near[0], near[1]), least(far[0], far[1])),
                    most(most(near[0], near[1]), most(far[0], far[1]))};
    if (own.from > heights.to || own.to < heights.from || !has_cell(surface, i, k)) return true;
    float spacing = surface->field.spacing;
    bounds box = {
        {splat((float)i * spacing), splat(own.from), splat((float)k * spacing)},
        {splat((float)(i + 1) * spacing), splat(own.to), splat((float)(k + 1) * spacing)}};
    if (found->search->kind == SEARCH_BOX &&
        !any(within_slabs(&found->probe, box, is_within_ball(found, box))))
        return true;
    uint32_t flags[2];
    cell_flags(surface, i, k, flags);
    UNROLL
    for (uint32_t second = 0; second < 2; second++) {
        write_cell_triangle(&surface->field, i, k, second,
                            &found->batch.block.columns[0][found->batch.count], BLOCK);
        if (!add_triangle(found, 2 * (k * (surface->field.count_x - 1) + i) + second,
                          flags[second]))
            return false;
    }
    return true;
}

/* Row by row, so that a sweep takes only the cells along its way. */
static bool collect_patch(collector *found, uint32_t leaf) {
    const triangle_search *search = found->search;
    const height_field *field = &search->view.surface->field;
    const walk_probe *probe = &found->probe;
    uint32_t first_i = field->patches[leaf] % field->count_x,
             first_k = field->patches[leaf] / field->count_x;
    float spacing = field->spacing,
          grown = search->kind == SEARCH_NEAREST ? search->limit / search->view.scale : 0;
    interval time = {0, search->kind == SEARCH_SWEEP ? search->limit : 0};
    time = time_within(
        probe, 0, (interval){(float)first_i * spacing, (float)(first_i + PATCH_CELLS) * spacing},
        time);

    cell_range rows =
        cells_within(covered(probe, 2, time, grown), spacing, first_k, field->count_z);
    for (uint32_t k = rows.first; k < rows.end; k++) {
        interval own =
            time_within(probe, 2, (interval){(float)k * spacing, (float)(k + 1) * spacing}, time);
        if (own.from > own.to) continue;
        cell_range cells =
            cells_within(covered(probe, 0, own, grown), spacing, first_i, field->count_x);
        for (uint32_t i = cells.first; i < cells.end; i++)
            if (!collect_cell(found, i, k, covered(probe, 1, own, grown))) return false;
    }
    return true;
}

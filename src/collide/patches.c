/* Gathering a rider's points into a few patches, however many triangles they came from. */
#include "collide/rider.h"

/* Normals share a patch if their cosine is within this of 1, which is 3 degrees. It is widened if
 * there would be too many patches. */
#define PATCH_SPREAD 0.00125f

/* The points of one patch, and how much each counts. */
typedef struct candidates {
    uint32_t count;
    rider_point points[RIDER_POINTS];
    float weights[RIDER_POINTS];
    vec normal;
} candidates;

static vec across(const candidates *from, vec offset) {
    return vec_sub_scaled(offset, from->normal, vec_dot(offset, from->normal));
}

/* Among points that are as good as level, one side is favoured, so that it is a corner of them. */
static uint32_t deepest_of(const candidates *from) {
    vec tilt = across(from, vec_splat((const float[]){1e-4f, 0.7e-4f, 0.4e-4f}));
    uint32_t best = 0;
    float least = INFINITY;
    for (uint32_t i = 0; i < from->count; i++) {
        float score = from->points[i].separation - vec_dot(from->points[i].core, tilt);
        if (score < least) best = i;
        least = real_min(score, least);
    }
    return best;
}

/* How much a point would add to those that a patch has: its distance from the one point, from the
 * line of two, or beyond the triangle of three. */
static float reach_beyond(const candidates *from, const patch *made, vec point) {
    vec a = made->points[0].core;
    if (made->count == 1) return vec_length(across(from, vec_sub(point, a)));
#if AXES == 3
    vec side = vec_sub(made->points[1].core, a), left = cross(from->normal, side);
    if (made->count == 2) return real_abs(vec_dot(left, vec_sub(point, a))) / vec_length(left);
    triangle held = {{a, made->points[1].core, made->points[2].core}};
    prism sides = prism_of(
        &held, vec_scale(from->normal, sign_of(vec_dot(left, vec_sub(held.corners[2], a)))));
    return beyond_prism(&sides, point);
#else
    return real_abs(vec_dot(vec_left(from->normal), vec_sub(point, made->points[1].core)));
#endif
}

/* The deepest point is that which the rider moves toward, and its normal alone would be a brake. So
 * a patch has the mean of those that it rests on. */
static void settle_normal(const rider *own, patch *made, vec normal) {
    vec shift = core_roll(&own->shape, own->record.axes, made->normal, normal);
    for (uint32_t i = 0; i < made->count; i++)
        made->points[i].core = vec_add(made->points[i].core, shift);
    made->normal = normal;
}

/* After the deepest point, each next is that which the rider would come down on first as it tips
 * about those before: the one with the most reach for its height. */
static void choose_points(rider *own, candidates *from, patch *made) {
    float level = 0.5f * FLUSH_SHARE * own->record.margin, least = 10 * own->record.tolerance;
    uint32_t next = deepest_of(from);
    float depth = from->points[next].separation, missed = INFINITY, total = 0;
    for (uint32_t i = 0; i < from->count; i++)
        from->weights[i] = level / (level + real_max(from->points[i].separation - depth, 0));

    vec sum = vec_zero();
    for (made->count = 0; next != NONE;) {
        sum = vec_add_scaled(sum, vec_sub(from->points[next].normal, from->normal),
                             from->weights[next]);
        total += from->weights[next];
        made->points[made->count++] = from->points[next];
        from->weights[next] = 0;
        next = NONE;
        float best = 0;
        for (uint32_t i = 0; i < from->count; i++) {
            if (from->weights[i] == 0) continue;
            if (made->count == POINTS) {
                missed = real_min(from->points[i].separation, missed);
                continue;
            }
            float reach = reach_beyond(from, made, from->points[i].core);
            if (reach <= least && made->count == 1) from->weights[i] = 0;
            if (reach <= least || reach * from->weights[i] <= best) continue;
            best = reach * from->weights[i];
            next = i;
        }
    }
    if (vec_length_squared(sum) > 0)
        settle_normal(own, made, vec_normalised(vec_add_scaled(from->normal, sum, 1 / total)));
    own->budget = real_min(own->budget, real_max(missed - depth, FLUSH_SHARE * own->record.margin));
}

static uint32_t deepest_touch(const rider *own, const bool *taken) {
    uint32_t best = NONE;
    for (uint32_t i = 0; i < own->point_count; i++)
        if (!taken[i] && own->points[i].touches &&
            (best == NONE || own->points[i].separation < own->points[best].separation))
            best = i;
    return best;
}

/* At the first try, a point also keeps apart if it has another material, or if the rider's travel
 * along the lead's plane would take it well off its own. */
static bool joins(const rider *own, const rider_point *lead, const rider_point *point,
                  float spread) {
    const pila_surface *surface = own->view.surface;
    if (vec_dot(point->normal, lead->normal) < 1 - spread) return false;
    if (spread > PATCH_SPREAD) return true;
    float error = real_abs(vec_dot(vec_sub(lead->normal, point->normal), own->record.travel)) -
                  real_max(point->separation, 0);
    return error < 0.1f * FLUSH_SHARE * own->record.margin &&
           surface_material(surface, point->place) == surface_material(surface, lead->place);
}

/* Each patch is led by the deepest point that touches and has none. Returns NONE if they are too
 * many. */
static uint32_t gather_patches(rider *own, patch patches[MAX_PATCHES], float spread) {
    bool taken[RIDER_POINTS] = {false};
    uint32_t count = 0;
    for (uint32_t lead; (lead = deepest_touch(own, taken)) != NONE; count++) {
        if (count == MAX_PATCHES) return NONE;
        candidates from;
        from.count = 0;
        from.normal = patches[count].normal = own->points[lead].normal;
        for (uint32_t i = 0; i < own->point_count; i++) {
            if (i != lead && (taken[i] || !joins(own, &own->points[lead], &own->points[i], spread)))
                continue;
            taken[i] = true;
            rider_point *point = &from.points[from.count++];
            *point = own->points[i];
            point->core = vec_add(
                point->core, core_roll(&own->shape, own->record.axes, point->normal, from.normal));
        }
        patches[count].points[0] = own->points[lead];
        patches[count].count = 1;
        if (from.count > 1) choose_points(own, &from, &patches[count]);
    }
    return count;
}

uint32_t PILA_N(rider_patches)(rider *own, patch patches[MAX_PATCHES]) {
    uint32_t count = gather_patches(own, patches, PATCH_SPREAD);
    for (float spread = PATCH_SPREAD; count == NONE;)
        count = gather_patches(own, patches, spread *= 3);
    return count;
}

/* Gathering a rider's points into a few patches, however many triangles they came from. */
#include "collide/rider.h"

/* Normals share a patch if their cosine is within this of 1, which is 3 degrees. It is widened if
 * there would be too many patches. */
#define PATCH_SPREAD 0.00125f

/* The points of one patch, and how much each counts. */
typedef struct candidates {
    uint32_t count;
    const rider_point *points[RIDER_POINTS];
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
        float score = from->points[i]->separation - vec_dot(from->points[i]->core, tilt);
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

/* After the deepest point, each next is that which the rider would come down on first as it tips
 * about those before: the one with the most reach for its height. */
static void choose_points(rider *own, candidates *from, patch *made) {
    float level = 0.5f * FLUSH_SHARE * own->record.margin, least = 10 * own->record.tolerance;
    uint32_t next = deepest_of(from);
    float depth = from->points[next]->separation, missed = INFINITY;
    for (uint32_t i = 0; i < from->count; i++)
        from->weights[i] = level / (level + real_max(from->points[i]->separation - depth, 0));

    for (made->count = 0; next != NONE;) {
        made->points[made->count++] = *from->points[next];
        from->weights[next] = 0;
        next = NONE;
        float best = 0;
        for (uint32_t i = 0; i < from->count; i++) {
            if (from->weights[i] == 0) continue;
            if (made->count == POINTS) {
                missed = real_min(from->points[i]->separation, missed);
                continue;
            }
            float reach = reach_beyond(from, made, from->points[i]->core);
            if (reach <= least && made->count == 1) from->weights[i] = 0;
            if (reach <= least || reach * from->weights[i] <= best) continue;
            best = reach * from->weights[i];
            next = i;
        }
    }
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
 * would take it well in along the lead's plane. */
static bool joins(const rider *own, const rider_point *lead, const rider_point *point,
                  float spread) {
    const pila_surface *surface = own->view.surface;
    if (vec_dot(point->normal, lead->normal) < 1 - spread) return false;
    if (spread > PATCH_SPREAD) return true;
    float sinking = vec_dot(vec_sub(lead->normal, point->normal), own->record.travel) -
                    real_max(point->separation, 0);
    return sinking < 0.1f * FLUSH_SHARE * own->record.margin &&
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
            from.points[from.count++] = &own->points[i];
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

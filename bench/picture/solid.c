/* Lines against boxes, spheres, capsules, cylinders and hulls. */
#include "picture/solid.h"

#include "scenes/turning.h"

solid solid_from_matrix(scene_shape shape, const float *matrix, int dimension) {
    solid solid = {.shape = shape, .centre = {matrix[12], matrix[13], matrix[14]}};
    for (int i = 0; i < 3; i++) {
        vec3 column = {matrix[4 * i], matrix[4 * i + 1], matrix[4 * i + 2]};
        solid.half[i] = length_of(column);
        solid.axes[i] = unit(column);
    }
    if (dimension == 2) {
        solid.axes[2] = (vec3){0, 0, 1};
        solid.half[2] = fminf(solid.half[0], solid.half[1]);
    }
    return solid;
}

static vec3 from_own_axes(const solid *solid, vec3 v) {
    return plus(times(solid->axes[0], v.x),
                plus(times(solid->axes[1], v.y), times(solid->axes[2], v.z)));
}

static vec3 to_own_axes(const solid *solid, vec3 v) {
    return (vec3){dot(v, solid->axes[0]), dot(v, solid->axes[1]), dot(v, solid->axes[2])};
}

solid solid_from_part(const scene_body *part, const float *matrix, int dimension) {
    static const vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    solid whole = solid_from_matrix(part->shape, matrix, dimension), solid = whole;
    float scale = whole.half[0];
    vec3 half =
        part->geometry ? (vec3){part->scale, part->scale, part->scale} : scene_body_extent(part);
    if (dimension == 2) half.z = fminf(half.x, half.y);
    solid.centre = plus(whole.centre, from_own_axes(&whole, times(part->motion.position, scale)));
    for (int i = 0; i < 3; i++) {
        solid.axes[i] = from_own_axes(&whole, motion_turn(&part->motion, axes[i]));
        solid.half[i] = scale * dot(half, axes[i]);
    }
    return solid;
}

vec3 solid_place_point(const solid *solid, vec3 point) {
    return plus(solid->centre, from_own_axes(solid, point));
}

solid solid_rod(vec3 from, vec3 to, float radius) {
    vec3 span = minus(to, from);
    float length = length_of(span);
    return (solid){.shape = SCENE_CAPSULE,
                   .centre = plus(from, times(span, 0.5f)),
                   .axes[1] = length > 0.01f * radius ? unit(span) : (vec3){0, 1, 0},
                   .half = {radius, radius + length / 2, radius}};
}

size_t solid_count_triangles(const scene_geometry *ground) {
    return (ground->flat ? 2 : 1) * ground->triangle_count;
}

/* To the right of the way, which is behind a chain; or zero where there is no way to go. */
static vec3 behind(vec3 from, vec3 to) {
    vec3 way = minus(to, from);
    return dot(way, way) > 0 ? unit((vec3){way.y, -way.x, 0}) : way;
}

/* The band's inner edge runs between the corners' mean normals, so its pieces meet. */
static vec3 band_corner(const scene_geometry *chain, size_t triangle, size_t corner, float width) {
    size_t half = triangle % 2;
    const uint32_t *around = chain->indices + 4 * (triangle / 2) + ((corner == 2) ^ half);
    vec3 point = chain->corners[around[1]];
    vec3 inward =
        plus(behind(chain->corners[around[0]], point), behind(point, chain->corners[around[2]]));
    bool is_inner = ((corner == 1) ^ half) && dot(inward, inward) > 0;
    return is_inner ? plus(point, times(unit(inward), width)) : point;
}

solid solid_from_triangle(const scene_geometry *ground, size_t index, const float *matrix,
                          float band_width) {
    solid whole = solid_from_matrix(SCENE_SURFACE, matrix, ground->flat ? 2 : 3);
    float scale = whole.half[0];
    vec3 corners[3];
    for (size_t i = 0; i < 3; i++) {
        vec3 corner = ground->flat ? band_corner(ground, index, i, band_width / scale)
                                   : ground->corners[ground->indices[3 * index + i]];
        corners[i] = solid_place_point(&whole, times(corner, scale));
    }
    vec3 u = minus(corners[1], corners[0]), v = minus(corners[2], corners[0]);
    return (solid){SCENE_SURFACE,
                   corners[0],
                   {u, v, unit(cross(u, v))},
                   {scale},
                   .is_two_sided = ground->flat || ground->is_two_sided};
}

static float half_segment(const solid *solid) { return fmaxf(solid->half[1] - solid->half[0], 0); }

static float hull_reach(const solid *solid, vec3 direction) {
    const scene_geometry *hull = solid->facets->hull;
    vec3 own = to_own_axes(solid, direction);
    float reach = -INFINITY;
    for (size_t i = 0; i < hull->count; i++) reach = fmaxf(reach, dot(hull->corners[i], own));
    return solid->half[0] *
           (reach + hull->radius + (hull->flat ? facets_half_depth * fabsf(own.z) : 0));
}

float solid_reach(const solid *solid, vec3 direction) {
    if (solid->shape == SCENE_HULL) return hull_reach(solid, direction);
    if (solid->shape == SCENE_SURFACE)
        return fmaxf(fmaxf(dot(solid->axes[0], direction), dot(solid->axes[1], direction)), 0);
    if (solid->shape == SCENE_CYLINDER)
        return solid->half[0] * length_of(cross(solid->axes[1], direction)) +
               solid->half[1] * fabsf(dot(solid->axes[1], direction));
    if (solid->shape != SCENE_BOX)
        return solid->half[0] + half_segment(solid) * fabsf(dot(solid->axes[1], direction));
    float reach = 0;
    for (int i = 0; i < 3; i++) reach += solid->half[i] * fabsf(dot(solid->axes[i], direction));
    return reach;
}

/* The line is inside the box from the last slab that it enters to the first that it leaves. */
static bool trace_box(const solid *box, vec3 offset, vec3 direction, surface *surface) {
    float start[3], rate[3], enter = -INFINITY, leave = INFINITY;
    int face = 0;
    for (int i = 0; i < 3; i++) {
        start[i] = dot(offset, box->axes[i]);
        rate[i] = dot(direction, box->axes[i]);
        if (rate[i] == 0 && fabsf(start[i]) > box->half[i]) return false;
        if (rate[i] == 0) continue;
        float middle = -start[i] / rate[i], span = box->half[i] / fabsf(rate[i]);
        if (middle + span < leave) leave = middle + span;
        if (middle - span <= enter) continue;
        enter = middle - span;
        face = i;
    }
    if (enter > leave) return false;
    *surface = (struct surface){enter, times(box->axes[face], rate[face] > 0 ? -1 : 1), INFINITY};
    for (int i = 0; i < 3; i++) {
        float distance = box->half[i] - fabsf(start[i] + enter * rate[i]);
        if (i != face && distance < surface->edge_distance) surface->edge_distance = distance;
    }
    return true;
}

/* The first t at which offset + t * direction is `radius` long, or NaN. */
static float first_at_distance(vec3 offset, vec3 direction, float radius) {
    float square = dot(direction, direction), nearest = -dot(offset, direction) / square;
    vec3 miss = plus(offset, times(direction, nearest));
    float discriminant = radius * radius - dot(miss, miss);
    return discriminant >= 0 ? nearest - sqrtf(discriminant / square) : NAN;
}

/* A capsule is a ball that slides along a segment. The line first meets the ball that lies where it
 * enters the endless cylinder, or as near to there as the segment goes. */
static bool trace_round(const solid *solid, vec3 offset, vec3 direction, surface *surface) {
    vec3 axis = solid->axes[1];
    float radius = solid->half[0], limit = half_segment(solid);
    float start = dot(offset, axis), rate = dot(direction, axis);
    float depth = first_at_distance(minus(offset, times(axis, start)),
                                    minus(direction, times(axis, rate)), radius);
    float along = isnan(depth) ? -rate * limit : fmaxf(-limit, fminf(start + depth * rate, limit));
    offset = minus(offset, times(axis, along));
    depth = first_at_distance(offset, direction, radius);
    if (isnan(depth)) return false;
    *surface = (struct surface){depth, unit(plus(offset, times(direction, depth))), INFINITY};
    return true;
}

/* The line enters by the side if it meets the endless cylinder between the ends, and else can enter
 * only by the end that faces it. */
static bool trace_cylinder(const solid *solid, vec3 offset, vec3 direction, surface *surface) {
    vec3 axis = solid->axes[1];
    float radius = solid->half[0], limit = solid->half[1];
    float start = dot(offset, axis), rate = dot(direction, axis);
    vec3 outward = minus(offset, times(axis, start)), across = minus(direction, times(axis, rate));
    float depth = first_at_distance(outward, across, radius);
    float to_rim = limit - fabsf(start + depth * rate);
    if (to_rim >= 0) {
        *surface = (struct surface){depth, unit(plus(outward, times(across, depth))), to_rim};
        return true;
    }
    if (rate == 0) return false;
    float side = rate > 0 ? -1 : 1;
    depth = (side * limit - start) / rate;
    to_rim = radius - length_of(plus(outward, times(across, depth)));
    if (to_rim < 0) return false;
    *surface = (struct surface){depth, times(axis, side), to_rim};
    return true;
}

/* How far a point of a face lies from the nearest line in which another face's plane cuts it. */
static float distance_to_edge(const facets *facets, const plane *face, vec3 point) {
    float nearest = INFINITY;
    for (const plane *other = facets->planes; other < facets->planes + facets->count; other++) {
        float sine = length_of(cross(face->normal, other->normal));
        if (sine > 1e-3f)
            nearest = fminf(nearest, (other->offset - dot(other->normal, point)) / sine);
    }
    return nearest;
}

/* As for a box, with a half-space for each face. */
static bool trace_hull(const solid *hull, vec3 offset, vec3 direction, surface *surface) {
    const facets *facets = hull->facets;
    float scale = hull->half[0], enter = -INFINITY, leave = INFINITY;
    vec3 start = times(to_own_axes(hull, offset), 1 / scale), own = to_own_axes(hull, direction);
    const plane *face = NULL;
    for (const plane *plane = facets->planes; plane < facets->planes + facets->count; plane++) {
        float room = plane->offset - dot(plane->normal, start), rate = dot(plane->normal, own);
        if (rate == 0 && room < 0) return false;
        if (rate > 0) leave = fminf(leave, room / rate);
        if (rate >= 0 || room / rate <= enter) continue;
        enter = room / rate;
        face = plane;
    }
    if (!face || enter > leave) return false;
    *surface =
        (struct surface){scale * enter, from_own_axes(hull, face->normal),
                         scale * distance_to_edge(facets, face, plus(start, times(own, enter)))};
    return true;
}

/* A little slack leaves no cracks between neighbours. */
static bool trace_triangle(const solid *face, vec3 offset, vec3 direction, surface *surface) {
    const float slack = 1e-3f;
    vec3 normal = face->axes[2];
    if (face->is_two_sided && dot(direction, normal) > 0) normal = times(normal, -1);
    if (dot(direction, normal) >= 0) return false;
    float depth = -dot(offset, normal) / dot(direction, normal),
          area = dot(cross(face->axes[0], face->axes[1]), normal);
    vec3 point = plus(offset, times(direction, depth));
    float u = dot(cross(point, face->axes[1]), normal) / area,
          v = dot(cross(face->axes[0], point), normal) / area;
    *surface = (struct surface){depth, normal, INFINITY};
    return u >= -slack && v >= -slack && u + v <= 1 + slack;
}

bool solid_trace(const solid *solid, vec3 point, vec3 direction, surface *surface) {
    vec3 offset = minus(point, solid->centre);
    if (solid->shape == SCENE_BOX) return trace_box(solid, offset, direction, surface);
    if (solid->shape == SCENE_SURFACE) return trace_triangle(solid, offset, direction, surface);
    if (solid->shape == SCENE_HULL) return trace_hull(solid, offset, direction, surface);
    if (solid->shape == SCENE_CYLINDER) return trace_cylinder(solid, offset, direction, surface);
    return trace_round(solid, offset, direction, surface);
}

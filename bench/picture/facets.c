/* The planes of a hull's faces. */
#include "picture/facets.h"

#include "cli/fail.h"

#include <stdlib.h>

static void add_plane(facets *facets, vec3 outward, vec3 point) {
    vec3 normal = unit(outward);
    facets->planes[facets->count++] = (plane){normal, dot(normal, point) + facets->hull->radius};
}

static void add_plate(facets *facets, const scene_geometry *hull) {
    const vec3 front = {0, 0, facets_half_depth}, back = {0, 0, -facets_half_depth};
    add_plane(facets, front, front);
    add_plane(facets, back, back);
    for (size_t i = 0; i < hull->count; i++) {
        vec3 side = minus(hull->corners[(i + 1) % hull->count], hull->corners[i]);
        add_plane(facets, cross(side, front), hull->corners[i]);
    }
}

static void add_faces(facets *facets, const scene_geometry *hull) {
    pila3_geometry_info info;
    must(pila3_geometry_get_info(hull->solid, &info));
    for (size_t face = 0; face < info.face_count; face++) {
        vec3 first = info.vertices[info.face_vertices[info.face_starts[face]]], area = {0};
        for (uint32_t i = info.face_starts[face] + 2; i < info.face_starts[face + 1]; i++)
            area = plus(area, cross(minus(info.vertices[info.face_vertices[i - 1]], first),
                                    minus(info.vertices[info.face_vertices[i]], first)));
        add_plane(facets, area, first);
    }
}

void facets_of_hull(facets *facets, const scene_geometry *hull) {
    facets->hull = hull;
    facets->count = 0;
    facets->planes = allocate(2 * hull->count, sizeof(plane)); /* by Euler's formula */
    (hull->flat ? add_plate : add_faces)(facets, hull);
}

void facets_free(facets *facets) { free(facets->planes); }

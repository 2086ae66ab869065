/* The rounding of a polygon: a rectangle on each edge, and a sector at each vertex. */
#include "hulls/integrals.h"

/* The directions of a sector integrate to the chord between its normals, turned outward. */
static integrals sector_offsets(dvec from, dvec to, double radius) {
    dvec directions = dvec_cross(dvec_sub(to, from), DVEC_Z);
    return (integrals){.measure = unsigned_angle(from, to) * radius * radius / 2,
                       .first = dvec_scale(directions, radius * radius * radius / 3)};
}

void PILA_N(hull_add_rounding)(integrals *sum, const polytope *hull, dvec origin, double radius) {
    for (uint32_t f = 0; f < hull->face_count; f++) {
        uint32_t first = hull->face_starts[f];
        dvec ends[] = {corner_from(hull, first, origin), corner_from(hull, first + 1, origin)};
        dvec normal = normal_of_face(hull, f);
        dvec next_normal = normal_of_face(hull, (f + 1) % hull->face_count);
        add_swept(sum, simplex_integrals(ends, 2, dvec_length(dvec_sub(ends[1], ends[0]))),
                  slab_offsets(normal, radius));
        add_swept(sum, simplex_integrals(&ends[1], 1, 1),
                  sector_offsets(normal, next_normal, radius));
    }
}

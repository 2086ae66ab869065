/* From a polytope to the geometry of a hull. */
#include "geometry/builders.h"
#include "geometry/principal.h"

enum {
    WHOLE,
    HULL,
    INFO,
    PART,
    VERTICES,
    PLANES,
    GIVEN,
    SOURCE,
    STARTS,
    CORNERS,
    OUTLINE_STARTS,
    OUTLINES,
    ARRAYS
};

/* Returns the half sizes of the box that holds them. */
static vec write_vertices(float *records, const polytope *from, pose frame) {
    basis axes = basis_of(frame.rotation);
    vec half = vec_zero();
    for (uint32_t i = 0; i < hull_padded(from->vertex_count); i++) {
        vec vertex = into_basis(
            axes, vec_sub(from->vertices[i < from->vertex_count ? i : 0], frame.position));
        memcpy(records + HULL_RECORD * i, &vertex, sizeof vertex);
        half = vec_max(vec_abs(vertex), half);
    }
    return half;
}

static float reach_of(const float *records, uint32_t count) {
    float reach = 0;
    for (uint32_t i = 0; i < count; i++)
        reach = real_max(vec_length(vec_splat(records + HULL_RECORD * i)), reach);
    return reach;
}

/* Each plane is set to touch the hull. Returns the distance of the nearest. */
static float write_planes(float *planes, float *vertices, const polytope *from, rotor rotation) {
    float nearest = INFINITY;
    for (uint32_t i = 0; i < hull_padded(from->face_count); i++) {
        vec normal;
        for (int axis = 0; axis < AXES; axis++)
            ((float *)&normal)[axis] = (float)from->normals[i < from->face_count ? i : 0][axis];
        normal = vec_flush(into_basis(basis_of(rotation), normal), 1e-12f);
        normal = vec_scale(normal, 1 / vec_length(normal));
        float distance = 0;
        for (uint32_t vertex = 0; vertex < from->vertex_count; vertex++)
            distance =
                real_max(vec_dot(vec_splat(vertices + HULL_RECORD * vertex), normal), distance);
        memcpy(planes + HULL_RECORD * i, &normal, sizeof normal);
        planes[HULL_RECORD * i + HULL_RECORD - 1] = distance;
        if (AXES == 2) memcpy(vertices + HULL_RECORD * i + AXES, &normal, sizeof normal);
        nearest = real_min(distance, nearest);
    }
    return nearest;
}

/* The corner of a polygon whose loss takes least from its area. */
static uint32_t least_corner(const polytope *from, const uint8_t *corners, uint32_t count,
                             float size) {
    uint32_t best = 0;
    float least = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        vec at = from->vertices[corners[i]];
        vec back = vec_sub(from->vertices[corners[(i + count - 1) % count]], at);
        vec ahead = vec_sub(from->vertices[corners[(i + 1) % count]], at);
        float area = spin_length(cross(vec_scale(back, 1 / size), vec_scale(ahead, 1 / size)));
        if (area < least) best = i;
        least = real_min(area, least);
    }
    return best;
}

static void write_outlines(uint16_t *starts, uint8_t *outlines, const polytope *from, float size) {
    for (uint32_t face = 0; face < from->face_count; face++) {
        uint8_t *corners = outlines + starts[face];
        uint32_t count = from->face_starts[face + 1] - from->face_starts[face];
        for (uint32_t i = 0; i < count; i++)
            corners[i] = (uint8_t)from->corners[from->face_starts[face] + i];
        for (; count > MAX_OUTLINE; count--) {
            uint32_t lost = least_corner(from, corners, count, size);
            memmove(corners + lost, corners + lost + 1, count - lost - 1);
        }
        starts[face + 1] = (uint16_t)(starts[face] + count);
    }
}

static void fill_geometry(public_geometry *geometry, void *const arrays[ARRAYS],
                          const polytope *from, float radius) {
    solid_moments solid = PILA_N(polytope_moments)(from, radius);
    pose frame;
    spin inertia = PILA_N(principal_inertia)(solid, &frame);
    enclosure around = {frame, {write_vertices(arrays[VERTICES], from, frame), radius}};
    float thickness = write_planes(arrays[PLANES], arrays[VERTICES], from, frame.rotation) + radius;
    write_outlines(arrays[OUTLINE_STARTS], arrays[OUTLINES], from,
                   vec_max_component(around.box.half));

    *(pila_hull *)arrays[HULL] = (pila_hull){
        from->vertex_count,     from->face_count, arrays[VERTICES],
        arrays[PLANES],         arrays[STARTS],   arrays[CORNERS],
        arrays[OUTLINE_STARTS], arrays[OUTLINES], reach_of(arrays[VERTICES], from->vertex_count)};
    *(pila_part_info *)arrays[INFO] =
        (pila_part_info){.hull = arrays[HULL], .kind = PILA_SHAPE_HULL};
    *(part_record *)arrays[PART] = (part_record){frame, around.box, 1, thickness, radius, -1, -1};
    geometry->core.kind = PILA_SHAPE_HULL;
    geometry->core.part_count = 1;
    geometry->core.infos = arrays[INFO];
    geometry->core.records = arrays[PART];
    geometry->measures = (shape_measures){solid.volume, inertia,   around,
                                          around,       thickness, least_extent(around.box)};
    geometry->vertices = arrays[GIVEN];
}

/* A hull keeps the points that it was built from, so that it can be saved. A larger cloud is first
 * reduced to its vertices, in `room`, which `source` then names. */
static bool build_polytope(pila_call *call, PILA_N(hull_def) *source,
                           public_vec room[MAX_HULL_VERTICES], polytope *built) {
    pila_memory memory = {.allocator = source->allocator};
    if (!PILA_N(polytope_of_points)(call, &memory, source->points, source->count, built))
        return false;
    if (source->count <= MAX_HULL_VERTICES) return true;
    source->count = built->vertex_count;
    source->points = memcpy(room, built->vertices, source->count * sizeof *room);
    return PILA_N(polytope_of_points)(call, &memory, room, source->count, built);
}

public_geometry *PILA_N(build_hull)(pila_call *call, const PILA_N(hull_def) *def) {
    polytope built;
    public_vec room[MAX_HULL_VERTICES];
    PILA_N(hull_def) source = *def;
    if (!pila_check_not_negative(call, "radius", def->radius, PILA_MAX_GEOMETRY_LENGTH) ||
        !build_polytope(call, &source, room, &built))
        return NULL;
    size_t faces = built.face_count, corners = built.face_starts[faces];
    const size_t sizes[ARRAYS] = {
        [WHOLE] = sizeof(public_geometry),
        [HULL] = sizeof(pila_hull),
        [INFO] = sizeof(pila_part_info),
        [PART] = sizeof(part_record),
        [VERTICES] = hull_padded(built.vertex_count) * sizeof(float[HULL_RECORD]),
        [PLANES] = hull_padded(built.face_count) * sizeof(float[HULL_RECORD]),
        [GIVEN] = built.vertex_count * sizeof(public_vec),
        [SOURCE] = source.count * sizeof(public_vec),
        [STARTS] = (faces + 1) * sizeof(uint32_t),
        [CORNERS] = corners * sizeof(uint32_t),
        [OUTLINE_STARTS] = (faces + 1) * sizeof(uint16_t),
        [OUTLINES] = corners};
    void *arrays[ARRAYS];
    if (!pila_check_memory(call, pila_geometry_allocate(&def->allocator, sizes, arrays, ARRAYS)))
        return NULL;
    memcpy(arrays[GIVEN], built.vertices, sizes[GIVEN]);
    memcpy(arrays[STARTS], built.face_starts, sizes[STARTS]);
    memcpy(arrays[CORNERS], built.corners, sizes[CORNERS]);
    public_geometry *geometry = arrays[WHOLE];
    geometry->points = memcpy(arrays[SOURCE], source.points, sizes[SOURCE]);
    geometry->point_count = (uint32_t)source.count;
    fill_geometry(geometry, arrays, &built, flush(def->radius, 1e-18f));
    return geometry;
}

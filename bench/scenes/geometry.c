/* Makes a scene's hulls, compounds and surfaces, and finds their extents, volumes and centres of
 * mass. */
#include "scenes/geometry.h"

#include "scenes/builders.h"
#include "scenes/sim_convert.h"
#include "scenes/turning.h"

#include <stdlib.h>
#include <string.h>

void geometry_free(scene_geometry *geometry) {
    pila2_geometry_release(geometry->flat);
    pila3_geometry_release(geometry->solid);
    free(geometry->corners);
    free(geometry->parts);
    free(geometry->indices);
    free(geometry);
}

static void widen_extent(scene_geometry *geometry, vec3 point) {
    vec3 *extent = &geometry->extent;
    *extent = (vec3){fmaxf(extent->x, fabsf(point.x)), fmaxf(extent->y, fabsf(point.y)),
                     fmaxf(extent->z, fabsf(point.z))};
}

/* Until `finish`, the centre holds the sum of each piece's centre times its volume. */
static void add_piece(scene_geometry *geometry, float volume, vec3 centre) {
    geometry->volume += volume;
    geometry->centre = plus(geometry->centre, times(centre, volume));
}

static scene_geometry *finish(scene *scene, scene_geometry *geometry, bool is_made) {
    scene->out_of_memory |= !is_made;
    if (!is_made) return NULL;
    if (geometry->volume > 0) geometry->centre = times(geometry->centre, 1 / geometry->volume);
    return geometry;
}

/* ---- Hulls ---- */

/* Its pieces are the signed triangles from the origin to each side. */
static bool describe_flat_hull(scene_geometry *hull) {
    pila2_geometry_info info;
    if (pila2_geometry_get_info(hull->flat, &info) != PILA_OK) return false;
    hull->radius = info.radius;
    hull->corners = calloc(info.vertex_count, sizeof(vec3));
    if (!hull->corners) return false;
    hull->count = info.vertex_count;
    for (size_t i = 0; i < hull->count; i++) {
        vec3 a = add_z(info.vertices[i]), b = add_z(info.vertices[(i + 1) % hull->count]);
        hull->corners[i] = a;
        add_piece(hull, cross(a, b).z / 2, times(plus(a, b), 1.0f / 3));
    }
    return true;
}

/* Its pieces are the signed tetrahedra from the origin to a fan of triangles over each face. */
static bool describe_solid_hull(scene_geometry *hull) {
    pila3_geometry_info info;
    if (pila3_geometry_get_info(hull->solid, &info) != PILA_OK) return false;
    hull->radius = info.radius;
    hull->corners = calloc(info.vertex_count, sizeof(vec3));
    if (!hull->corners) return false;
    hull->count = info.vertex_count;
    for (size_t i = 0; i < hull->count; i++) hull->corners[i] = info.vertices[i];
    for (size_t face = 0; face < info.face_count; face++) {
        vec3 a = info.vertices[info.face_vertices[info.face_starts[face]]];
        for (uint32_t i = info.face_starts[face] + 2; i < info.face_starts[face + 1]; i++) {
            vec3 b = info.vertices[info.face_vertices[i - 1]];
            vec3 c = info.vertices[info.face_vertices[i]];
            add_piece(hull, dot(a, cross(b, c)) / 6, times(plus(a, plus(b, c)), 0.25f));
        }
    }
    return true;
}

/* The volume leaves out any rounding. */
static bool describe_hull(scene_geometry *hull) {
    if (!(hull->flat ? describe_flat_hull : describe_solid_hull)(hull)) return false;
    for (size_t i = 0; i < hull->count; i++) widen_extent(hull, hull->corners[i]);
    float radius = hull->radius;
    hull->extent = plus(hull->extent, (vec3){radius, radius, hull->flat ? 0 : radius});
    return true;
}

static bool make_flat_hull(scene_geometry *hull, const vec3 *points, size_t count) {
    pila_vec2 *flat = calloc(count + 1, sizeof *flat);
    if (!flat) return false;
    for (size_t i = 0; i < count; i++) flat[i] = drop_z(points[i]);
    pila2_hull_def def = pila2_hull_def_default();
    def.points = flat;
    def.count = count;
    pila_status status = pila2_hull_create(&def, &hull->flat);
    free(flat);
    return status == PILA_OK;
}

static bool make_solid_hull(scene_geometry *hull, const vec3 *points, size_t count) {
    pila3_hull_def def = pila3_hull_def_default();
    def.points = points;
    def.count = count;
    return pila3_hull_create(&def, &hull->solid) == PILA_OK;
}

const scene_geometry *scene_add_hull(scene *scene, const pila_vec3 *points, size_t count) {
    scene_geometry *hull = scene_add_geometry(scene, SCENE_HULL);
    bool is_made =
        hull && (scene->dimension == 2 ? make_flat_hull : make_solid_hull)(hull, points, count);
    return finish(scene, hull, is_made && describe_hull(hull));
}

/* ---- Compounds ---- */

static bool make_flat_compound(scene_geometry *compound) {
    pila2_part *parts = calloc(compound->count + 1, sizeof *parts);
    if (!parts) return false;
    for (size_t i = 0; i < compound->count; i++) parts[i] = sim_flat_part(&compound->parts[i]);
    pila2_compound_def def = pila2_compound_def_default();
    def.parts = parts;
    def.count = compound->count;
    pila_status status = pila2_compound_create(&def, &compound->flat);
    free(parts);
    return status == PILA_OK;
}

static bool make_solid_compound(scene_geometry *compound) {
    pila3_part *parts = calloc(compound->count + 1, sizeof *parts);
    if (!parts) return false;
    for (size_t i = 0; i < compound->count; i++) parts[i] = sim_solid_part(&compound->parts[i]);
    pila3_compound_def def = pila3_compound_def_default();
    def.parts = parts;
    def.count = compound->count;
    pila_status status = pila3_compound_create(&def, &compound->solid);
    free(parts);
    return status == PILA_OK;
}

static void add_part(scene_geometry *compound, const scene_body *part, int dimension) {
    compound->parts[compound->count++] = *part;
    add_piece(compound, scene_body_volume(part, dimension), scene_body_centre(part));
    vec3 half = scene_body_extent(part);
    if (dimension == 2) half.z = 0;
    for (int signs = 0; signs < 8; signs++) {
        vec3 corner = {signs & 1 ? half.x : -half.x, signs & 2 ? half.y : -half.y,
                       signs & 4 ? half.z : -half.z};
        widen_extent(compound, plus(part->motion.position, motion_turn(&part->motion, corner)));
    }
}

static bool describe_compound(scene_geometry *compound, const scene_body *parts, size_t count,
                              int dimension) {
    compound->parts = calloc(count + 1, sizeof *parts);
    for (size_t i = 0; compound->parts && i < count; i++) add_part(compound, &parts[i], dimension);
    return compound->parts != NULL;
}

const scene_geometry *scene_add_compound(scene *scene, const scene_body *parts, size_t count) {
    scene_geometry *compound = scene_add_geometry(scene, SCENE_COMPOUND);
    return finish(scene, compound,
                  compound && describe_compound(compound, parts, count, scene->dimension) &&
                      (scene->dimension == 2 ? make_flat_compound : make_solid_compound)(compound));
}

/* ---- Geometry that Pila already has ---- */

scene_geometry *scene_adopt_geometry(scene *scene, pila2_geometry *flat, pila3_geometry *solid,
                                     const scene_body *parts) {
    pila2_geometry_info flat_info = {0};
    pila3_geometry_info solid_info = {0};
    pila_status status = flat ? pila2_geometry_get_info(flat, &flat_info)
                              : pila3_geometry_get_info(solid, &solid_info);
    pila_shape_kind kind = flat ? flat_info.kind : solid_info.kind;
    scene_geometry *geometry =
        scene_add_geometry(scene, kind == PILA_SHAPE_HULL       ? SCENE_HULL
                                  : kind == PILA_SHAPE_COMPOUND ? SCENE_COMPOUND
                                                                : SCENE_SURFACE);
    if (!geometry) return finish(scene, NULL, false);
    geometry->flat = flat;
    geometry->solid = solid;
    size_t part_count = flat_info.part_count + solid_info.part_count;
    bool is_made = status == PILA_OK;
    if (kind == PILA_SHAPE_HULL) is_made = describe_hull(geometry);
    if (kind == PILA_SHAPE_COMPOUND)
        is_made = describe_compound(geometry, parts, part_count, scene->dimension);
    return finish(scene, geometry, is_made);
}

/* ---- Surfaces ---- */

static vec3 wave(double angle) {
    const double turn = 6.283185307179586;
    return circle_point((float)(angle - turn * floor(angle / turn + 0.5)));
}

float scene_hills(float x, float z) {
    return 2 * wave(0.2 * x).y * wave(0.17 * z).x + 0.3f * wave(1.1 * x + 0.9 * z).y;
}

static bool make_chain(scene_geometry *ground) {
    uint32_t last = (uint32_t)ground->count - 1;
    ground->indices = calloc(4 * ground->count, sizeof(uint32_t));
    if (!ground->indices) return false;
    for (uint32_t i = 0; i < last; i++) {
        const uint32_t corners[4] = {i - (i > 0), i, i + 1, i + 1 + (i + 1 < last)};
        memcpy(ground->indices + 4 * ground->triangle_count++, corners, sizeof corners);
    }
    pila_vec2 *points = calloc(ground->count, sizeof *points);
    if (!points) return false;
    for (size_t i = 0; i < ground->count; i++) points[i] = drop_z(ground->corners[i]);
    pila2_chain_def def = pila2_chain_def_default();
    def.points = points;
    def.count = ground->count;
    pila_status status = pila2_chain_create(&def, &ground->flat);
    free(points);
    return status == PILA_OK;
}

static bool make_mesh(scene_geometry *ground, uint32_t cells) {
    ground->indices = calloc(6 * (size_t)cells * cells, sizeof(uint32_t));
    if (!ground->indices) return false;
    for (uint32_t cell = 0; cell < cells * cells; cell++) {
        uint32_t near = cell + cell / cells, far = near + cells + 1;
        const uint32_t corners[6] = {near, far, near + 1, far + 1, near + 1, far};
        memcpy(ground->indices + 6 * (size_t)cell, corners, sizeof corners);
    }
    pila3_mesh_def def = pila3_mesh_def_default();
    def.vertices = ground->corners;
    def.vertex_count = ground->count;
    def.indices = ground->indices;
    def.triangle_count = ground->triangle_count = 2 * (size_t)cells * cells;
    return pila3_mesh_create(&def, &ground->solid) == PILA_OK;
}

const scene_geometry *scene_add_hills(scene *scene, size_t cells, float spacing) {
    bool flat = scene->dimension == 2;
    size_t side = cells + 1, count = flat ? side : side * side;
    scene_geometry *ground = scene_add_geometry(scene, SCENE_SURFACE);
    if (ground) ground->corners = calloc(count, sizeof(vec3));
    if (!ground || !ground->corners) return finish(scene, ground, false);
    for (ground->count = 0; ground->count < count; ground->count++) {
        float x = centred(ground->count % side, side, spacing),
              z = flat ? 0 : centred(ground->count / side, side, spacing);
        widen_extent(ground, ground->corners[ground->count] = (vec3){x, scene_hills(x, z), z});
    }
    return finish(scene, ground, flat ? make_chain(ground) : make_mesh(ground, (uint32_t)cells));
}

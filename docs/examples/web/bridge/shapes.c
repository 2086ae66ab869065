/* Shapes, and the builders of hulls, compounds, meshes and height fields. */
#include "bridge.h"

pila3_shape staged_shape;

EXPORT("beginShape") void begin_shape(void) { staged_shape = pila3_body_def_default().shape; }
EXPORT("shape.box") void set_box(float x, float y, float z) { staged_shape = pila3_box(x, y, z); }
EXPORT("shape.sphere") void set_sphere(float radius) { staged_shape = pila3_sphere(radius); }

EXPORT("shape.capsule") void set_capsule(float half_height, float radius) {
    staged_shape = pila3_capsule(half_height, radius);
}

EXPORT("shape.cylinder") void set_cylinder(float half_height, float radius) {
    staged_shape = pila3_cylinder(half_height, radius);
}

EXPORT("shape.shape") void set_geometry(const pila3_geometry *geometry, float scale) {
    staged_shape = pila3_shape_of(geometry, scale);
}

EXPORT("releaseGeometry") void release_geometry(pila3_geometry *geometry) {
    pila3_geometry_release(geometry);
}

EXPORT("createHull") pila_status create_hull(const pila_vec3 *points, size_t count, float radius) {
    pila3_hull_def def = pila3_hull_def_default();
    def.points = points;
    def.count = count;
    def.radius = radius;
    pila3_geometry *geometry = NULL;
    pila_status status = pila3_hull_create(&def, &geometry);
    put_address(geometry);
    return status;
}

/* ---- Compounds ---- */

static pila3_part *part;

VECTOR_OPTION(part, position, part->position)
ROTATION_OPTION(part, rotation, part->rotation)
OPTION(part, relativeDensity, part->relative_density, float)

EXPORT("part.friction") void set_part_friction(float friction) {
    part->friction = friction;
    part->material_given = true;
}

EXPORT("part.restitution") void set_part_restitution(float restitution) {
    part->restitution = restitution;
    part->material_given = true;
}

EXPORT("partBytes") size_t part_bytes(void) { return sizeof(pila3_part); }

EXPORT("beginPart") void begin_part(pila3_part *parts, size_t index) {
    part = &parts[index];
    *part = pila3_part_default();
    part->shape = staged_shape;
}

EXPORT("createCompound") pila_status create_compound(const pila3_part *parts, size_t count) {
    pila3_compound_def def = pila3_compound_def_default();
    def.parts = parts;
    def.count = count;
    pila3_geometry *geometry = NULL;
    pila_status status = pila3_compound_create(&def, &geometry);
    put_address(geometry);
    return status;
}

/* ---- Surfaces ---- */

static pila_surface_materials materials;

EXPORT("setMaterials")
void set_materials(const pila_material *table, size_t count, const uint8_t *indices) {
    materials = (pila_surface_materials){table, count, indices};
}

EXPORT("createTriangleMesh")
pila_status create_triangle_mesh(const pila_vec3 *vertices, size_t vertex_count,
                                 const uint32_t *indices, size_t triangle_count, bool two_sided) {
    pila3_mesh_def def = pila3_mesh_def_default();
    def.vertices = vertices;
    def.vertex_count = vertex_count;
    def.indices = indices;
    def.triangle_count = triangle_count;
    def.two_sided = two_sided;
    def.materials = materials;
    pila3_geometry *geometry = NULL;
    pila_status status = pila3_mesh_create(&def, &geometry);
    put_address(geometry);
    return status;
}

EXPORT("createHeightField")
pila_status create_height_field(const float *heights, size_t count_x, size_t count_z, float spacing,
                                const bool *holes) {
    pila3_height_field_def def = pila3_height_field_def_default();
    def.heights = heights;
    def.count_x = count_x;
    def.count_z = count_z;
    def.spacing = spacing;
    def.holes = holes;
    def.materials = materials;
    pila3_geometry *geometry = NULL;
    pila_status status = pila3_height_field_create(&def, &geometry);
    put_address(geometry);
    return status;
}

/* Meshes, chains and height fields in a saved world. A surface does not keep its definition, so one
 * that builds the same bits is read back from it. */
#include "save/sections.h"
#include "surfaces/builders.h"

static void save_materials(pila_writer *out, const pila_surface *surface) {
    put_u32(out, surface->material_count);
    pila_put_words(out, surface->materials, surface->material_count * WORDS(pila_material));
}

/* The indices are the caller's to set. */
static bool load_materials(pila_reader *in, pila_material table[PILA_MAX_MATERIALS],
                           pila_surface_materials *materials) {
    uint32_t count;
    if (!take_u32(in, &count) ||
        !require(in, count <= PILA_MAX_MATERIALS, "it has too many materials"))
        return false;
    *materials = (pila_surface_materials){count ? table : NULL, count, NULL};
    return pila_take_words(in, table, count * WORDS(pila_material));
}

/* Returns them in memory that the caller releases, or NULL. */
static void *load_floats(loading *load, uint64_t count) {
    if (!require(&load->in, count > 0, "it is empty") ||
        !could_hold(&load->in, count, sizeof(float)))
        return NULL;
    void *floats = pila_allocate(&load->memory, (size_t)count * sizeof(float));
    if (load_memory(load, floats)) pila_take_words(&load->in, floats, (size_t)count);
    return floats;
}

/* ---- Meshes and chains ---- */

/* Each lies at the index by which the caller knows it. Those that had no area are zeros. */
static void save_triangles(pila_writer *out, const pila_surface *surface) {
    uint32_t count = 1;
    for (uint32_t place = 0; place < surface->triangle_count; place++)
        count = max_u32(surface->indices[place] + 1, count);
    put_u32(out, surface->two_sided);
    put_u32(out, count);
    uint64_t material_bytes = surface->material_count ? count : 0,
             size = material_bytes + (uint64_t)count * sizeof(triangle);
    uint8_t *to = put_room(out, size);
    if (!to) return;
    memset(to, 0, (size_t)size);
    for (uint32_t place = 0; place < surface->triangle_count; place++) {
        uint32_t index = surface->indices[place];
        triangle face = triangle_at(surface, place);
        pila_put_words(&(pila_writer){to, material_bytes + (uint64_t)index * sizeof face}, &face,
                       WORDS(face));
        if (material_bytes) to[index] = surface->material_indices[place];
    }
}

static public_geometry *load_triangles(loading *load, pila_surface_materials *materials) {
    uint32_t two_sided, count;
    if (!take_u32(&load->in, &two_sided) || !take_u32(&load->in, &count) ||
        (materials->count && !(materials->indices = take_room(&load->in, count, 1))))
        return NULL;
    vec *corners = load_floats(load, (uint64_t)count * FLOATS(triangle));
    if (!corners) return NULL;
    public_geometry *geometry = PILA_N(build_from_corners)(
        &load->on.call, corners, count, two_sided != 0, materials, &load->memory.allocator);
    pila_release(&load->memory, corners, count * sizeof(triangle));
    return geometry;
}

/* ---- Height fields ---- */

typedef struct saved_field {
    uint32_t count_x, count_z;
    float spacing;
    uint32_t has_cells; /* a byte for each: its material, or HOLE */
} saved_field;

static void save_field(pila_writer *out, const pila_surface *surface) {
    const height_field *field = &surface->field;
    saved_field saved = {field->count_x, field->count_z, field->spacing,
                         surface->material_indices != NULL};
    pila_put_words(out, &saved, WORDS(saved));
    pila_put_words(out, field->heights, (size_t)field->count_x * field->count_z);
    if (!saved.has_cells) return;
    size_t cells = (size_t)(field->count_x - 1) * (field->count_z - 1);
    uint8_t *to = put_room(out, cells);
    if (to) memcpy(to, surface->material_indices, cells);
}

#if AXES == 3

static public_geometry *build_with_cells(loading *load, pila3_height_field_def *def) {
    size_t count = (def->count_x - 1) * (def->count_z - 1), size = count * (sizeof(bool) + 1);
    const uint8_t *cells = take_room(&load->in, count, 1);
    bool *holes = cells ? pila_allocate(&load->memory, size) : NULL;
    if (!cells || !load_memory(load, holes)) return NULL;
    uint8_t *indices = (uint8_t *)(holes + count);
    for (size_t i = 0; i < count; i++) {
        holes[i] = cells[i] == HOLE;
        indices[i] = holes[i] ? 0 : cells[i];
    }
    def->holes = holes;
    if (def->materials.count) def->materials.indices = indices;
    public_geometry *geometry = pila3_build_height_field(&load->on.call, def);
    pila_release(&load->memory, holes, size);
    return geometry;
}

static public_geometry *load_field(loading *load, const pila_surface_materials *materials) {
    saved_field saved;
    if (!pila_take_words(&load->in, &saved, WORDS(saved)) ||
        !require(&load->in, saved.count_x > 1 && saved.count_z > 1, "it has no cells"))
        return NULL;
    float *heights = load_floats(load, (uint64_t)saved.count_x * saved.count_z);
    if (!heights) return NULL;
    pila3_height_field_def def = {
        heights,       saved.count_x,           saved.count_z,
        saved.spacing, .materials = *materials, .allocator = load->memory.allocator};
    public_geometry *geometry = saved.has_cells ? build_with_cells(load, &def)
                                                : pila3_build_height_field(&load->on.call, &def);
    pila_release(&load->memory, heights, def.count_x * def.count_z * sizeof *heights);
    return geometry;
}

#endif

void PILA_N(save_surface)(pila_writer *out, const pila_surface *surface) {
    save_materials(out, surface);
    if (is_height_field(surface))
        save_field(out, surface);
    else
        save_triangles(out, surface);
}

public_geometry *PILA_N(load_surface)(loading *load, uint32_t kind) {
    pila_material table[PILA_MAX_MATERIALS];
    pila_surface_materials materials;
    bool known = AXES == 3 ? kind == PILA_SHAPE_MESH || kind == PILA_SHAPE_HEIGHT_FIELD
                           : kind == PILA_SHAPE_CHAIN;
    if (!require(&load->in, known, "its kind is unknown") ||
        !load_materials(&load->in, table, &materials))
        return NULL;
#if AXES == 3
    if (kind == PILA_SHAPE_HEIGHT_FIELD) return load_field(load, &materials);
#endif
    return load_triangles(load, &materials);
}

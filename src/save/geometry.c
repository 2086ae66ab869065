/* The geometry of a saved world. Each is saved once, as what it was built from, and loading builds
 * it again. So the builders' own checks are all that it needs. */
#include <float.h>

#include "geometry/builders.h"
#include "hulls/polytope.h"
#include "save/sections.h"

typedef struct saved_geometry {
    uint32_t kind;
    saved_u64 user;
} saved_geometry;

enum { PART_MATERIAL_GIVEN = 1 << 0, PART_FILTER_GIVEN = 1 << 1 };

typedef struct saved_part {
    saved_shape shape;
    public_vec position;
    public_rotation rotation;
    float relative_density, friction, restitution;
    saved_u64 category, mask;
    uint32_t flags;
} saved_part;

/* ---- Numbering ---- */

/* The slot that holds its number, or else the empty one where that belongs. */
static uint32_t *find_number(const saving *save, const public_geometry *geometry) {
    const pila_indices *table = &save->geometry_table;
    uint32_t slot = (uint32_t)((uint64_t)(uintptr_t)geometry * 0x9e3779b97f4a7c15u >> 32);
    for (;; slot++) {
        uint32_t *number = &table->at[slot & (table->count - 1)];
        if (*number == 0 || save->geometry.at[*number - 1] == geometry) return number;
    }
}

/* The table's size is a power of two, and it is at most half full. */
static bool reserve_number(saving *save) {
    pila_indices *table = &save->geometry_table;
    if (!pila_array_reserve_more(&save->memory, &save->geometry.raw, 1)) return false;
    if (2 * save->geometry.count < table->count) return true;
    uint32_t slots = max_u32(2 * table->count, BLOCK);
    if (!pila_array_reserve(&save->memory, &table->raw, slots)) return false;
    table->count = slots;
    memset(table->at, 0, slots * sizeof *table->at);
    for (uint32_t i = 0; i < save->geometry.count; i++)
        *find_number(save, save->geometry.at[i]) = i + 1;
    return true;
}

static bool number_geometry(saving *save, const public_geometry *geometry) {
    if (!geometry || (save->geometry.count && *find_number(save, geometry))) return true;
    for (uint32_t i = 0; geometry->given && i < geometry->core.part_count; i++)
        if (shape_kind_has_geometry(geometry->given[i].shape.kind) &&
            !number_geometry(save, geometry->given[i].shape.geometry))
            return false;
    if (!reserve_number(save)) return false;
    save->geometry.at[save->geometry.count++] = geometry;
    *find_number(save, geometry) = save->geometry.count;
    return true;
}

bool PILA_N(plan_geometry)(saving *save) {
    const pila_world *world = save->on.world;
    const pila_store *store = &world->state.graph.store;
    for (uint32_t id = 0; store->extras.items.count && id < store->infos.count; id++) {
        const pila_extra *extra = pila_world_is_live(world, id) ? extra_of(world, id) : NULL;
        if (extra && !number_geometry(save, (const public_geometry *)extra->geometry)) return false;
    }
    return true;
}

saved_shape PILA_N(save_shape)(const saving *save, PILA_N(shape) shape) {
    return (saved_shape){(uint32_t)shape.kind,
                         shape_kind_has_geometry(shape.kind) ? *find_number(save, shape.geometry)
                                                             : 0,
                         {shape.size[0], shape.size[1], shape.size[2]}};
}

bool PILA_N(load_shape)(loading *load, const saved_shape *saved, PILA_N(shape) *shape) {
    int kind = (int)min_u32(saved->kind, UINT8_MAX);
    const public_geometry *geometry =
        saved->geometry - 1 < load->geometry.count ? load->geometry.at[saved->geometry - 1] : NULL;
    *shape = (PILA_N(shape)){kind, {saved->size[0], saved->size[1], saved->size[2]}, geometry};
    return require(&load->in, shape_kind_is_known(kind) && floats_within(saved->size, 3, FLT_MAX),
                   "its shape is unknown") &&
           require(&load->in,
                   shape_kind_has_geometry(kind) ? geometry && geometry->core.kind == kind
                                                 : saved->geometry == 0,
                   "its shape names the wrong geometry");
}

/* ---- Hulls ---- */

static void save_hull(pila_writer *out, const public_geometry *hull) {
    pila_put_words(out, &geometry_part(hull, 0)->box.radius, 1);
    put_u32(out, hull->point_count);
    pila_put_words(out, hull->points, (size_t)hull->point_count * AXES);
}

static public_geometry *load_hull(loading *load) {
    public_vec points[MAX_HULL_VERTICES];
    PILA_N(hull_def) def = {points, .allocator = load->memory.allocator};
    uint32_t count;
    if (!pila_take_words(&load->in, &def.radius, 1) || !take_u32(&load->in, &count) ||
        !require(&load->in, count <= MAX_HULL_VERTICES, "its hull has too many points") ||
        !pila_take_words(&load->in, points, (size_t)count * AXES))
        return NULL;
    def.count = count;
    return PILA_N(build_hull)(&load->on.call, &def);
}

/* ---- Compounds ---- */

static void save_compound(saving *save, const public_geometry *compound) {
    saved_part last = {0};
    put_u32(&save->out, compound->core.part_count);
    for (uint32_t i = 0; i < compound->core.part_count; i++) {
        const PILA_N(part) *part = &compound->given[i];
        saved_part saved = {PILA_N(save_shape)(save, part->shape),
                            part->position,
                            part->rotation,
                            part->relative_density,
                            part->friction,
                            part->restitution,
                            split_u64(part->filter.category),
                            split_u64(part->filter.mask),
                            (part->material_given ? PART_MATERIAL_GIVEN : 0u) |
                                (part->filter_given ? PART_FILTER_GIVEN : 0u)};
        put_record(&save->out, &saved, &last, WORDS(saved));
        last = saved;
    }
}

static bool load_parts(loading *load, PILA_N(part) *parts, uint32_t count) {
    saved_part saved = {0};
    for (PILA_N(part) *part = parts; part < parts + count; part++) {
        if (!pila_take_record(&load->in, &saved, WORDS(saved))) return false;
        *part = (PILA_N(part)){.position = saved.position,
                               .rotation = saved.rotation,
                               .relative_density = saved.relative_density,
                               .cookie = PILA_COOKIE,
                               .friction = saved.friction,
                               .restitution = saved.restitution,
                               .filter = {join_u64(saved.category), join_u64(saved.mask)},
                               .material_given = saved.flags & PART_MATERIAL_GIVEN,
                               .filter_given = saved.flags & PART_FILTER_GIVEN};
        if (!PILA_N(load_shape)(load, &saved.shape, &part->shape)) return false;
    }
    return true;
}

static public_geometry *load_compound(loading *load) {
    uint32_t count;
    if (!take_count(&load->in, &count, tag_bytes(WORDS(saved_part))) ||
        !pila_check_positive(&load->on.call, "count", count, 1, PILA_MAX_PARTS))
        return NULL;
    PILA_N(part) *parts = pila_allocate(&load->memory, count * sizeof *parts);
    PILA_N(compound_def) def = {parts, count, .allocator = load->memory.allocator};
    public_geometry *compound = load_memory(load, parts) && load_parts(load, parts, count)
                                    ? PILA_N(build_compound)(&load->on.call, &def)
                                    : NULL;
    pila_release(&load->memory, parts, count * sizeof *parts);
    return compound;
}

/* ---- The section ---- */

void PILA_N(save_geometry)(saving *save) {
    put_u32(&save->out, save->geometry.count);
    for (uint32_t i = 0; i < save->geometry.count; i++) {
        const public_geometry *geometry = save->geometry.at[i];
        saved_geometry saved = {geometry->core.kind, split_u64(geometry->core.user)};
        pila_put_words(&save->out, &saved, WORDS(saved));
        if (geometry->surface)
            PILA_N(save_surface)(&save->out, geometry->surface);
        else if (geometry->given)
            save_compound(save, geometry);
        else
            save_hull(&save->out, geometry);
    }
}

bool PILA_N(load_geometry)(loading *load) {
    uint32_t count;
    if (!take_count(&load->in, &count, sizeof(saved_geometry)) ||
        !load_memory(load, pila_array_reserve(&load->memory, &load->geometry.raw, count)))
        return false;
    while (load->geometry.count < count) {
        saved_geometry saved;
        name_item(load, "geometry", load->geometry.count);
        if (!pila_take_words(&load->in, &saved, WORDS(saved))) return false;
        public_geometry *geometry = saved.kind == PILA_SHAPE_HULL ? load_hull(load)
                                    : saved.kind == PILA_SHAPE_COMPOUND
                                        ? load_compound(load)
                                        : PILA_N(load_surface)(load, saved.kind);
        if (!geometry) return false;
        load->geometry.at[load->geometry.count++] =
            geometry_finished(geometry, join_u64(saved.user));
    }
    return true;
}

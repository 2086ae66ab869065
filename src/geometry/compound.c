/* Checking a compound's parts, and storing them in the order of their tree. */
#include "geometry/builders.h"
#include "geometry/compound_measures.h"
#include "geometry/part_tree.h"

enum { WHOLE, RECORDS, INFOS, NODES, GIVEN, ARRAYS };

/* Parts that are within this share of their size of each other may have a seam. */
#define SEAM_SHARE 0.01f

static bool check_part(pila_call *call, const PILA_N(part) *given, part_record *record,
                       pila_part_info *info) {
    checked_shape shape;
    placement where = {{{vec_in(given->position), rotor_identity()}, 1}};
    if (!pila_check_cookie(call, "cookie", given->cookie) ||
        !(given->shape.kind != PILA_SHAPE_COMPOUND ||
          pila_fail(call, PILA_ERROR_ARGUMENT,
                    "shape is a compound, and compounds cannot be nested")) ||
        !PILA_N(shape_check_not_surface)(call, given->shape, "a part") ||
        !PILA_N(shape_check)(call, given->shape, PART_LIMITS, &shape) ||
        !pila_check_components(call, "position", &given->position, AXES,
                               PILA_MAX_GEOMETRY_LENGTH) ||
        !check_rotation(call, "rotation", given->rotation, &where.origin.rotation) ||
        !pila_check_not_negative(call, "relative_density", given->relative_density,
                                 PILA_MAX_FACTOR))
        return false;
    *record = part_placed(shape.only, where);
    *info = (pila_part_info){.hull = shape.info ? shape.info->hull : NULL,
                             .held = shape.info ? (pila_geometry *)given->shape.geometry : NULL,
                             .filter = given->filter,
                             .kind = (uint8_t)given->shape.kind,
                             .filter_given = given->filter_given};
    if (!given->material_given) return true;
    record->friction = given->friction;
    record->restitution = given->restitution;
    return pila_check_not_negative(call, "friction", given->friction, PILA_MAX_FACTOR) &&
           pila_check_between(call, "restitution", given->restitution, 0, 1);
}

static vec half_sizes_of(const part_record *part) {
    return half_sizes_around(part->box, basis_of(part->at.rotation));
}

/* Each leaf names its part as the caller does. */
static bool check_parts(pila_call *call, const PILA_N(compound_def) *def, part_node *leaves) {
    call->list = "parts";
    for (call->item = 0; call->item < def->count; call->item++) {
        part_record record;
        pila_part_info info;
        if (!check_part(call, &def->parts[call->item], &record, &info)) return false;
        leaves[call->item] =
            (part_node){record.at.position, half_sizes_of(&record), 0, (uint32_t)call->item};
    }
    call->list = NULL;
    return true;
}

static bool has_neighbour(const public_geometry *compound, uint32_t part) {
    const part_record *record = geometry_part(compound, part);
    vec half = half_sizes_of(record);
    half = vec_add(half, vec_all(SEAM_SHARE * vec_max_component(half)));
    for (part_walk walk = part_walk_of(compound, record->at.position, half); part_walk_next(&walk);)
        if (walk.part != part) return true;
    return false;
}

static void fill_geometry(pila_call *call, void *const arrays[ARRAYS], part_node *leaves,
                          uint32_t count) {
    public_geometry *compound = arrays[WHOLE];
    part_record *records = arrays[RECORDS];
    pila_part_info *infos = arrays[INFOS];
    compound->core.kind = PILA_SHAPE_COMPOUND;
    compound->core.part_count = count;
    compound->core.infos = infos;
    compound->core.records = arrays[RECORDS];
    compound->nodes = arrays[NODES];
    compound->given = arrays[GIVEN];
    PILA_N(part_tree_build)(arrays[NODES], leaves, count);
    for (uint32_t i = 0; i < count; i++) {
        check_part(call, &compound->given[leaves[i].part], &records[i], &infos[i]);
        infos[i].index = (uint16_t)leaves[i].part;
        infos[i].has_seams = has_neighbour(compound, i);
        compound->core.has_filters |= infos[i].filter_given;
        pila_geometry_retain(infos[i].held);
    }
    compound->measures = PILA_N(measure_compound)(call, compound);
}

static public_geometry *store_parts(pila_call *call, const PILA_N(compound_def) *def,
                                    part_node *leaves) {
    const size_t sizes[ARRAYS] = {[WHOLE] = sizeof(public_geometry),
                                  [RECORDS] = def->count * sizeof(part_record),
                                  [INFOS] = def->count * sizeof(pila_part_info),
                                  [NODES] = 2 * def->count * sizeof(part_node),
                                  [GIVEN] = def->count * sizeof *def->parts};
    void *arrays[ARRAYS];
    if (!check_parts(call, def, leaves) ||
        !pila_check_memory(call, pila_geometry_allocate(&def->allocator, sizes, arrays, ARRAYS)))
        return NULL;
    memcpy(arrays[GIVEN], def->parts, sizes[GIVEN]);
    fill_geometry(call, arrays, leaves, (uint32_t)def->count);
    return arrays[WHOLE];
}

public_geometry *PILA_N(build_compound)(pila_call *call, const PILA_N(compound_def) *def) {
    if (!pila_check_positive(call, "count", (double)def->count, 1, PILA_MAX_PARTS) ||
        !pila_check_pointer(call, "parts", def->parts))
        return NULL;
    pila_memory memory = {.allocator = def->allocator};
    part_node *leaves = pila_allocate(&memory, def->count * sizeof *leaves);
    if (!pila_check_memory(call, leaves)) return NULL;
    public_geometry *compound = store_parts(call, def, leaves);
    pila_release(&memory, leaves, def->count * sizeof *leaves);
    return compound;
}

/* Checking the caller's shape, and measuring it. */
#include "geometry/measures.h"

bool PILA_N(shape_check_kind)(pila_call *call, PILA_N(shape) given) {
    if (!shape_kind_is_known(given.kind) || (AXES == 2 && given.kind == PILA_SHAPE_CYLINDER))
        return pila_fail(call, PILA_ERROR_ARGUMENT,
                         "shape was not made by one of the shape functions");
    if (!shape_kind_has_geometry(given.kind)) return true;
    return pila_check_pointer(call, "shape.geometry", given.geometry) &&
           (given.geometry->core.axes == AXES ||
            pila_fail(call, PILA_ERROR_ARGUMENT, "shape.geometry is %dD, and must be %dD",
                      given.geometry->core.axes, AXES));
}

bool PILA_N(shape_check_not_surface)(pila_call *call, PILA_N(shape) given, const char *user) {
    static const char *const names[] = {"mesh", "height field", "chain"};
    return !shape_kind_is_known(given.kind) || !shape_kind_is_surface(given.kind) ||
           pila_fail(call, PILA_ERROR_ARGUMENT, "shape is a %s, and %s cannot be a surface",
                     names[given.kind - PILA_SHAPE_MESH], user);
}

static bool check_primitive(pila_call *call, size_limits limits, checked_shape *shape) {
    const shape_type *type = PILA_N(shape_type_of)(shape->given.kind);
    rounded_box box;
    if (!type->check(call, shape->given.size, limits, &box)) return false;
    enclosure own = {pose_identity(), box};
    float least = least_extent(box);
    shape->measures =
        (shape_measures){type->volume(box), type->unit_inertia(box), own, own, least, least};
    shape->only = (part_record){
        own.at, box, 1, least, shape->given.kind == PILA_SHAPE_CYLINDER ? box.half.x : box.radius,
        -1,     -1};
    return true;
}

static enclosure enclosure_scaled(enclosure shape, float scale) {
    return (enclosure){pose_scaled(shape.at, scale), rounded_box_scaled(shape.box, scale)};
}

static shape_measures measures_scaled(shape_measures own, float scale) {
    return (shape_measures){own.volume * scale * scale * (AXES == 3 ? scale : 1),
                            spin_scale(own.unit_inertia, scale * scale),
                            enclosure_scaled(own.principal, scale),
                            enclosure_scaled(own.snug, scale),
                            own.thickness * scale,
                            own.least_size * scale};
}

static bool check_geometry(pila_call *call, size_limits limits, checked_shape *shape) {
    const public_geometry *geometry = shape->given.geometry;
    shape->scale = shape->given.size[0];
    if (!pila_check_positive(call, "shape.scale", shape->scale, PILA_MIN_SCALE, PILA_MAX_FACTOR))
        return false;
    shape->measures = measures_scaled(geometry->measures, shape->scale);
    if (geometry->core.part_count > 1 || geometry->core.has_filters) shape->compound = geometry;
    shape->info = geometry->core.infos;
    shape->only =
        part_placed(*geometry_part(geometry, 0), (placement){{pose_identity(), shape->scale}});
    if (geometry->surface)
        limits = (size_limits){0, limits.most * (PILA_MAX_SURFACE_REACH / PILA_MAX_HALF_SIZE)};
    return (geometry->surface || check_shape_size(call, "shape's least half size, at its scale,",
                                                  shape->measures.least_size, limits)) &&
           check_shape_size(call, "shape's reach from its origin, at its scale,",
                            vec_max_component(half_sizes_about_origin(shape->measures.snug)),
                            limits);
}

bool PILA_N(shape_check)(pila_call *call, PILA_N(shape) given, size_limits limits,
                         checked_shape *shape) {
    shape->given = given;
    shape->scale = 1;
    shape->compound = NULL;
    shape->info = NULL;
    return PILA_N(shape_check_kind)(call, given) &&
           (shape_kind_has_geometry(given.kind) ? check_geometry(call, limits, shape)
                                                : check_primitive(call, limits, shape));
}

/* Making, sharing and reading geometry, and reading shapes. */
#include "geometry/builders.h"
#include "surfaces/builders.h"

PILA_N(hull_def) PILA_N(hull_def_default)(void) {
    return (PILA_N(hull_def)){.cookie = PILA_COOKIE};
}

PILA_N(compound_def) PILA_N(compound_def_default)(void) {
    return (PILA_N(compound_def)){.cookie = PILA_COOKIE};
}

PILA_N(part) PILA_N(part_default)(void) {
    return (PILA_N(part)){
        .shape = PILA_N(shape_describe)(PILA_SHAPE_BOX, (rounded_box){.half = vec_all(0.5f)}),
        .rotation = rotation_out(rotor_identity()),
        .relative_density = 1,
        .cookie = PILA_COOKIE,
        .friction = 0.6f,
        .filter = {1, UINT64_MAX}};
}

static bool begin_making(pila_call *call, const void *def, public_geometry **geometry) {
    if (geometry) *geometry = NULL;
    return pila_check_pointer(call, "geometry", geometry) && pila_check_pointer(call, "def", def);
}

static bool check_def(pila_call *call, uint32_t cookie, const pila_allocator *allocator) {
    return pila_check_cookie(call, "cookie", cookie) && pila_check_allocator(call, allocator);
}

pila_status PILA_N(hull_create)(const PILA_N(hull_def) *def, public_geometry **geometry) {
    pila_call call = pila_call_begin(__func__);
    if (begin_making(&call, def, geometry) && check_def(&call, def->cookie, &def->allocator))
        *geometry = geometry_finished(PILA_N(build_hull)(&call, def), def->user);
    return pila_call_end(&call);
}

pila_status PILA_N(compound_create)(const PILA_N(compound_def) *def, public_geometry **geometry) {
    pila_call call = pila_call_begin(__func__);
    if (begin_making(&call, def, geometry) && check_def(&call, def->cookie, &def->allocator))
        *geometry = geometry_finished(PILA_N(build_compound)(&call, def), def->user);
    return pila_call_end(&call);
}

#if AXES == 3

pila3_mesh_def pila3_mesh_def_default(void) { return (pila3_mesh_def){.cookie = PILA_COOKIE}; }

pila3_height_field_def pila3_height_field_def_default(void) {
    return (pila3_height_field_def){.spacing = 1, .cookie = PILA_COOKIE};
}

pila_status pila3_mesh_create(const pila3_mesh_def *def, public_geometry **geometry) {
    pila_call call = pila_call_begin(__func__);
    if (begin_making(&call, def, geometry) && check_def(&call, def->cookie, &def->allocator))
        *geometry = geometry_finished(pila3_build_mesh(&call, def), def->user);
    return pila_call_end(&call);
}

pila_status pila3_height_field_create(const pila3_height_field_def *def,
                                      public_geometry **geometry) {
    pila_call call = pila_call_begin(__func__);
    if (begin_making(&call, def, geometry) && check_def(&call, def->cookie, &def->allocator))
        *geometry = geometry_finished(pila3_build_height_field(&call, def), def->user);
    return pila_call_end(&call);
}

#else

pila2_chain_def pila2_chain_def_default(void) { return (pila2_chain_def){.cookie = PILA_COOKIE}; }

pila_status pila2_chain_create(const pila2_chain_def *def, public_geometry **geometry) {
    pila_call call = pila_call_begin(__func__);
    if (begin_making(&call, def, geometry) && check_def(&call, def->cookie, &def->allocator))
        *geometry = geometry_finished(pila2_build_chain(&call, def), def->user);
    return pila_call_end(&call);
}

#endif

void PILA_N(geometry_retain)(public_geometry *geometry) {
    pila_geometry_retain((pila_geometry *)geometry);
}

void PILA_N(geometry_release)(public_geometry *geometry) {
    pila_geometry_release((pila_geometry *)geometry);
}

PILA_N(shape) PILA_N(shape_of)(const public_geometry *geometry, float scale) {
    return (PILA_N(shape)){geometry ? geometry->core.kind : PILA_SHAPE_HULL, {scale}, geometry};
}

static PILA_N(shape_info) describe_shape(PILA_N(shape) shape) {
    PILA_N(shape_info) info = {.kind = (pila_shape_kind)shape.kind};
    if (shape_kind_has_geometry(shape.kind)) {
        info.geometry = shape.geometry;
        info.scale = shape.size[0];
    } else if (shape.kind == PILA_SHAPE_BOX) {
        info.half_sizes = vec_out(vec_splat(shape.size));
    } else {
        info.radius = shape.size[0];
        info.half_height = shape.size[1];
    }
    return info;
}

pila_status PILA_N(shape_get_info)(PILA_N(shape) shape, PILA_N(shape_info) *info) {
    pila_call call = pila_call_begin(__func__);
    if (PILA_N(shape_check_kind)(&call, shape) && pila_check_pointer(&call, "info", info))
        *info = describe_shape(shape);
    return pila_call_end(&call);
}

static bool check_geometry(pila_call *call, const public_geometry *geometry) {
    return pila_check_pointer(call, "geometry", geometry) &&
           (geometry->core.axes == AXES ||
            pila_fail(call, PILA_ERROR_ARGUMENT, "geometry is %dD, and must be %dD",
                      geometry->core.axes, AXES));
}

static PILA_N(geometry_info) describe_geometry(const public_geometry *geometry) {
    const pila_geometry *core = &geometry->core;
    PILA_N(geometry_info) info = {
        .kind = (pila_shape_kind)core->kind, .user = core->user, .bytes = core->size};
    if (core->kind == PILA_SHAPE_COMPOUND) {
        info.part_count = core->part_count;
        return info;
    }
    if (geometry->surface) {
#if AXES == 3
        info.triangle_count = geometry->surface->triangle_count;
#else
        info.segment_count = geometry->surface->triangle_count;
#endif
        return info;
    }
    const pila_hull *hull = core->infos->hull;
    info.radius = geometry_part(geometry, 0)->box.radius;
    info.vertices = geometry->vertices;
    info.vertex_count = hull->vertex_count;
#if AXES == 3
    info.face_count = hull->face_count;
    info.face_starts = hull->face_starts;
    info.face_vertices = hull->corners;
#endif
    return info;
}

pila_status PILA_N(geometry_get_info)(const public_geometry *geometry,
                                      PILA_N(geometry_info) *info) {
    pila_call call = pila_call_begin(__func__);
    if (check_geometry(&call, geometry) && pila_check_pointer(&call, "info", info))
        *info = describe_geometry(geometry);
    return pila_call_end(&call);
}

pila_status PILA_N(geometry_get_part)(const public_geometry *geometry, size_t index,
                                      PILA_N(part) *part) {
    pila_call call = pila_call_begin(__func__);
    if (check_geometry(&call, geometry) &&
        (geometry->given || pila_fail(&call, PILA_ERROR_ARGUMENT, "geometry is not a compound")) &&
        pila_check_between(&call, "index", (double)index, 0, geometry->core.part_count - 1) &&
        pila_check_pointer(&call, "part", part))
        *part = geometry->given[index];
    return pila_call_end(&call);
}

/* Reads shapes, and the hulls and compounds that they share. */
#include "files/world_shapes.h"

#include "cli/fail.h"
#include "scenes/sim_convert.h"

#include <math.h>
#include <search.h>
#include <stdlib.h>

static int by_pointer(const void *first, const void *second) {
    const scene_geometry *a = first, *b = second;
    uintptr_t of_a = (uintptr_t)a->flat | (uintptr_t)a->solid,
              of_b = (uintptr_t)b->flat | (uintptr_t)b->solid;
    return (of_a > of_b) - (of_a < of_b);
}

void shape_reader_free(shape_reader *reader) {
    for (size_t i = 0; i < reader->scene->geometry_count; i++)
        tdelete(reader->scene->geometries[i], &reader->known, by_pointer);
}

/* Returns whether the part has a material or a filter of its own. */
static bool read_part(shape_reader *reader, const scene_geometry *compound, size_t index,
                      scene_body *part) {
    *part = scene_body_default();
    if (compound->flat) {
        pila2_part flat;
        must(pila2_geometry_get_part(compound->flat, index, &flat));
        shape_read_flat(reader, flat.shape, part);
        part->motion.position = add_z(flat.position);
        part->motion.angle = remainderf(flat.rotation, 6.2831853f);
        return flat.material_given || flat.filter_given;
    }
    pila3_part solid;
    must(pila3_geometry_get_part(compound->solid, index, &solid));
    shape_read_solid(reader, solid.shape, part);
    part->motion.position = solid.position;
    part->motion.rotation = solid.rotation;
    return solid.material_given || solid.filter_given;
}

/* Of `key`, only Pila's pointer is set. */
static const scene_geometry *find_geometry(shape_reader *reader, scene_geometry key) {
    scene_geometry **found = tfind(&key, &reader->known, by_pointer);
    if (found) return *found;

    pila2_geometry_info flat = {0};
    pila3_geometry_info solid = {0};
    must(key.flat ? pila2_geometry_get_info(key.flat, &flat)
                  : pila3_geometry_get_info(key.solid, &solid));
    size_t count = flat.part_count + solid.part_count;
    scene_body *parts = allocate(count, sizeof *parts);
    bool has_own_rules = false;
    for (size_t i = 0; i < count; i++) has_own_rules |= read_part(reader, &key, i, &parts[i]);

    pila2_geometry_retain(key.flat);
    pila3_geometry_retain(key.solid);
    scene_geometry *geometry = scene_adopt_geometry(reader->scene, key.flat, key.solid, parts);
    if (!geometry || !tsearch(geometry, &reader->known, by_pointer)) fail("out of memory");
    geometry->has_own_rules = has_own_rules;
    free(parts);
    return geometry;
}

static void set_primitive(scene_body *body, pila_shape_kind kind, pila_vec3 half, float radius,
                          float half_height) {
    body->shape = kind == PILA_SHAPE_BOX       ? SCENE_BOX
                  : kind == PILA_SHAPE_SPHERE  ? SCENE_SPHERE
                  : kind == PILA_SHAPE_CAPSULE ? SCENE_CAPSULE
                                               : SCENE_CYLINDER;
    body->half = half;
    body->radius = radius;
    body->half_height = half_height;
}

void shape_read_flat(shape_reader *reader, pila2_shape shape, scene_body *body) {
    pila2_shape_info info;
    must(pila2_shape_get_info(shape, &info));
    scene_geometry key = {.flat = (pila2_geometry *)info.geometry};
    if (info.geometry)
        scene_body_set_geometry(body, find_geometry(reader, key), info.scale);
    else
        set_primitive(body, info.kind, add_z(info.half_sizes), info.radius, info.half_height);
}

void shape_read_solid(shape_reader *reader, pila3_shape shape, scene_body *body) {
    pila3_shape_info info;
    must(pila3_shape_get_info(shape, &info));
    scene_geometry key = {.solid = (pila3_geometry *)info.geometry};
    if (info.geometry)
        scene_body_set_geometry(body, find_geometry(reader, key), info.scale);
    else
        set_primitive(body, info.kind, info.half_sizes, info.radius, info.half_height);
}

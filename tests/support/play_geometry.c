/* Reading hulls and compounds from a script. Geometry that is refused gives a shape with none,
 * which the call that uses it must refuse in turn. */
#include "support/play_calls.h"

enum { MAX_POINTS = 20, MAX_PARTS = 12 };

static PILA(shape) scaled(const PILA(geometry) *geometry, script *bytes) {
    return PILA(shape_of)(geometry, read_one_in(bytes, 2) ? read_number(bytes, 0, 2) : 1);
}

static void note_status(player *self, pila_status status, const PILA(geometry) *geometry) {
    assert_that((status == PILA_OK) == (geometry != NULL));
    if (status == PILA_ERROR_MEMORY) self->made.status = status;
}

/* Its origin may lie outside it. */
static PILA(geometry) *read_hull(player *self, script *bytes) {
    api_vec points[MAX_POINTS];
    PILA(hull_def) def = PILA(hull_def_default)();
    def.points = points;
    def.allocator = self->allocator;
    def.count =
        DIMENSIONS + 1 + read_below(bytes, read_one_in(bytes, 4) ? MAX_POINTS - DIMENSIONS : 4);
    float low = read_one_in(bytes, 4) ? 0 : -1;
    for (size_t i = 0; i < def.count; i++) points[i] = read_vec(bytes, low, low + 2);
    if (read_one_in(bytes, 3)) def.radius = read_number(bytes, 0, 0.25f);
    PILA(geometry) *hull = NULL;
    pila_status status = PILA(hull_create)(&def, &hull);
    note_status(self, status, hull);
    return hull;
}

static void read_rare_part_fields(PILA(part) *part, script *bytes) {
    switch (read_below(bytes, 10)) {
    case 1: part->relative_density = read_number(bytes, 0, 8); break;
    case 2: part->relative_density = 0; break;
    case 3:
        part->material_given = true;
        part->friction = read_number(bytes, 0, 2);
        part->restitution = read_number(bytes, 0, 1);
        break;
    case 4:
        part->filter_given = true;
        part->filter = read_filter(bytes);
        break;
    default: break;
    }
}

/* Some are a row of flush cubes, which has seams. */
static PILA(geometry) *read_compound(player *self, script *bytes) {
    PILA(part) parts[MAX_PARTS];
    PILA(geometry) *hull = read_one_in(bytes, 3) ? read_hull(self, bytes) : NULL;
    PILA(compound_def) def = PILA(compound_def_default)();
    def.parts = parts;
    def.allocator = self->allocator;
    def.count = 1 + read_below(bytes, read_one_in(bytes, 4) ? MAX_PARTS : 4);
    bool flush = read_one_in(bytes, 4);
    for (size_t i = 0; i < def.count; i++) {
        parts[i] = PILA(part_default)();
        parts[i].position.x = (float)i - 2;
        read_rare_part_fields(&parts[i], bytes);
        if (flush) continue;
        parts[i].shape = hull && read_one_in(bytes, 2) ? scaled(hull, bytes) : read_shape(bytes);
        parts[i].position = read_vec(bytes, -1, 1);
        parts[i].rotation = read_rotation(bytes);
    }
    PILA(geometry) *compound = NULL;
    pila_status status = PILA(compound_create)(&def, &compound);
    note_status(self, status, compound);
    PILA(geometry_release)(hull);
    return compound;
}

/* The shape of a body, or of one of its parts, perhaps at another scale. */
static PILA(shape) read_shared_shape(const player *self, script *bytes) {
    pila_body body = read_body(self, bytes);
    if (!PILA(body_exists)(self->world, body) || body.id == self->cast.bodies[0].id)
        return read_shape(bytes);
    PILA(shape) shape = def_of(self->world, body).shape;
    PILA(shape_info) info;
    assert_ok(PILA(shape_get_info)(shape, &info));
    if (!info.geometry) return shape;
    PILA(geometry_info) whole;
    assert_ok(PILA(geometry_get_info)(info.geometry, &whole));
    if (whole.part_count == 0 || !read_one_in(bytes, 3)) return scaled(info.geometry, bytes);
    PILA(part) part;
    assert_ok(PILA(geometry_get_part)(info.geometry, read_below(bytes, (unsigned)whole.part_count),
                                      &part));
    return part.shape;
}

PILA(shape) read_any_shape(player *self, script *bytes) {
    unsigned kind = read_below(bytes, 10);
    if (kind < 4) return read_shape(bytes);
    if (kind == 4) return read_shared_shape(self, bytes);
    PILA(geometry) *geometry = kind == 5  ? read_hull(self, bytes)
                               : kind < 8 ? read_compound(self, bytes)
                                          : NULL;
    if (kind >= 8) {
        pila_status status = read_surface(self, bytes, &geometry);
        note_status(self, status, geometry);
    }
    assert_that(self->made.count < COUNT_OF(self->made.items));
    self->made.items[self->made.count++] = geometry;
    return scaled(geometry, bytes);
}

void release_made_geometry(player *self) {
    while (self->made.count) PILA(geometry_release)(self->made.items[--self->made.count]);
    self->made.status = PILA_OK;
}

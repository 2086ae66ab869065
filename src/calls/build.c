/* Working out, storing and reading back a body's build. */
#include "calls/build.h"

static rounded_box box_in_frame(const shape_measures *measures, pose frame) {
    if (same_pose(frame, measures->principal.at)) return measures->principal.box;
    if (same_pose(frame, measures->snug.at)) return measures->snug.box;
    pose inward = pose_inverse(frame);
    enclosure principal = {pose_mul(inward, measures->principal.at), measures->principal.box};
    enclosure snug = {pose_mul(inward, measures->snug.at), measures->snug.box};
    return (rounded_box){vec_min(half_sizes_about_origin(principal), half_sizes_about_origin(snug)),
                         0};
}

void PILA_N(frame_shape)(const checked_shape *shape, pose frame, framed_shape *framed) {
    extra_record record = {.shape = {{pose_inverse(frame), shape->scale}}, .only = shape->only};
    bool centred = same_pose(frame, shape->only.at);
    record.only.at = centred ? pose_identity() : pose_mul(record.shape.origin, shape->only.at);
    framed->frame = frame;
    framed->box = box_in_frame(&shape->measures, frame);
    framed->kind = shape->compound ? PILA_SHAPE_COMPOUND
                   : shape->info   ? shape->info->kind
                                   : shape->given.kind;
    framed->placed = framed->kind > PILA_SHAPE_BOX || !centred || record.only.friction >= 0;
    framed->extra =
        (pila_extra){.geometry = shape->info ? (pila_geometry *)shape->given.geometry : NULL,
                     .hull = shape->info ? shape->info->hull : NULL,
                     .kind = (uint8_t)shape->given.kind};
    memcpy(framed->extra.record, &record, sizeof record);
    memcpy(framed->extra.size, shape->given.size, sizeof framed->extra.size);
}

/* Returns whether the surface is any but the plain one. */
static bool add_given(framed_shape *shape, const body_def *def) {
    pila_extra *extra = &shape->extra;
    vec velocity = vec_flush(vec_in(def->surface_velocity), 1e-12f);
    surface_record surface = {
        {def->rolling_resistance, into_basis(basis_of(shape->frame.rotation), velocity)}};
    public_spin products = products_of(def);
    memcpy(extra->record + FLOATS_BEFORE(extra_record, surface), &surface, sizeof surface);
    extra->centre_given = def->centre_given;
    if (def->centre_given) memcpy(extra->centre, &def->centre_of_mass, sizeof def->centre_of_mass);
    memcpy(extra->inertia, &def->inertia, sizeof def->inertia);
    memcpy(extra->products, &products, sizeof products);
    memcpy(extra->surface_velocity, &def->surface_velocity, sizeof def->surface_velocity);
    return def->rolling_resistance > 0 || vec_length_squared(velocity) > 0;
}

/* A body with no extra keeps only the inverse, which for some numbers does not lead back. */
static bool loses_inertia(const body_def *def, const mass_properties *mass) {
    spin error = spin_sub(spin_reciprocal(mass->inverse_inertia), spin_in(def->inertia));
    for (size_t i = 0; i < FLOATS(spin) && mass->inertia_given; i++)
        if (((const float *)&error)[i] != 0) return true;
    return false;
}

bool PILA_N(check_build)(world_call *on, const body_def *def, body_build *build) {
    checked_shape shape;
    if (!check_shape(on, def->shape, &shape) ||
        (def->type == PILA_BODY_DYNAMIC &&
         !PILA_N(shape_check_not_surface)(&on->call, def->shape, "a dynamic body")) ||
        !PILA_N(check_mass)(on, def, &shape.measures, &build->mass) ||
        !check_factor(on, "rolling_resistance", def->rolling_resistance) ||
        !check_vec(on, "surface_velocity", def->surface_velocity,
                   PILA_MAX_SPEED * on->world->metre))
        return false;
    pose frame = def->type == PILA_BODY_DYNAMIC  ? build->mass.principal
                 : def->type == PILA_BODY_STATIC ? shape.measures.snug.at
                                                 : pose_identity();
    PILA_N(frame_shape)(&shape, frame, &build->shape);
    build->shape.placed |= add_given(&build->shape, def);
    build->is_belt = vec_length_squared(record_of(&build->shape.extra)->surface.velocity) > 0;
    build->thickness = shape.measures.thickness;
    build->needs_extra = build->shape.placed || shape.info || def->centre_given ||
                         loses_inertia(def, &build->mass) ||
                         !same_pose(build->mass.principal, pose_identity());
    return true;
}

static void read_extra(const pila_extra *extra, body_def *def) {
    public_spin products;
    def->shape =
        (PILA_N(shape)){.kind = extra->kind, .geometry = (const public_geometry *)extra->geometry};
    def->centre_given = extra->centre_given;
    def->rolling_resistance = record_of(extra)->surface.rolling_resistance;
    memcpy(def->shape.size, extra->size, sizeof extra->size);
    memcpy(&def->centre_of_mass, extra->centre, sizeof def->centre_of_mass);
    memcpy(&def->inertia, extra->inertia, sizeof def->inertia);
    memcpy(&products, extra->products, sizeof products);
    memcpy(&def->surface_velocity, extra->surface_velocity, sizeof def->surface_velocity);
    set_products(def, products);
}

body_def PILA_N(given_build)(const world_call *on) {
    const pila_body_info *info = info_of(on);
    body_def def = {.type = (pila_body_type)info->type,
                    .density = details_of(on)->density,
                    .mass = pila_info_has(info, BODY_MASS_GIVEN) ? details_of(on)->mass : 0};
    if (extra_of(on->world, on->id)) {
        read_extra(extra_of(on->world, on->id), &def);
        return def;
    }
    spin inverse;
    READ_COLUMNS(on->world, on->id, moments.inverse, &inverse);
    def.shape = PILA_N(shape_describe)(info->kind, collider_of(on->world, on->id)->transform.shape);
    if (pila_info_has(info, BODY_INERTIA_GIVEN)) def.inertia = spin_out(spin_reciprocal(inverse));
    return def;
}

void PILA_N(write_build)(const world_call *on, const body_build *build) {
    pila_extras *extras = &graph_of(on)->store.extras;
    collider *own = collider_of(on->world, on->id);
    uint32_t index = (uint32_t)own->extra;
    if (build->needs_extra) {
        if (!index) index = pila_extras_take(extras);
        pila_extras_set(extras, index, &build->shape.extra);
    } else if (index) {
        pila_extras_free(extras, index);
        index = 0;
    }
    own->extra = (float)index;
    pila_graph_node(graph_of(on), on->id)->is_belt = build->is_belt;
    info_of(on)->kind = (uint8_t)build->shape.kind;
    pila_info_set(info_of(on), BODY_PLACED, build->shape.placed);
    pila_info_set(info_of(on), BODY_MASS_GIVEN, build->mass.mass_given);
    pila_info_set(info_of(on), BODY_INERTIA_GIVEN, build->mass.inertia_given);
    WRITE_COLUMNS(on->world, on->id, thickness, &build->thickness);
    WRITE_COLUMNS(on->world, on->id, inverse_mass, &build->mass.inverse_mass);
    WRITE_COLUMNS(on->world, on->id, moments.inverse, &build->mass.inverse_inertia);
    details_of(on)->mass = build->mass.mass;
}

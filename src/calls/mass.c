/* Working out, checking and storing mass properties. */
#include "calls/mass.h"

#include <float.h>

/* The limits on the radius of gyration of a given inertia, in metres. */
#define MIN_GYRATION_RADIUS 1e-4
#define MAX_GYRATION_RADIUS 1e5

static bool is_given(const spin *inertia) {
    for (size_t i = 0; i < FLOATS(spin); i++)
        if (((const float *)inertia)[i] != 0) return true;
    return false;
}

static bool check_inertia(world_call *on, spin inertia, float mass) {
    double scale = (double)mass * on->world->metre * on->world->metre;
    for (size_t i = 0; i < FLOATS(spin); i++)
        if (!pila_check_positive(&on->call, "inertia", ((const float *)&inertia)[i],
                                 scale * MIN_GYRATION_RADIUS * MIN_GYRATION_RADIUS,
                                 scale * MAX_GYRATION_RADIUS * MAX_GYRATION_RADIUS))
            return false;
    return true;
}

bool PILA_N(check_mass)(world_call *on, mass_request request, bool dynamic,
                        mass_properties *checked) {
    pila_call *call = &on->call;
    if (!pila_check_not_negative(call, "density", request.density, FLT_MAX) ||
        !pila_check_not_negative(call, "mass", request.mass, FLT_MAX) ||
        !check_spin(on, "inertia", spin_out(request.inertia), FLT_MAX))
        return false;
    const shape_type *type = PILA_N(shape_type_of)(request.kind);
    rounded_box in_metres = {vec_scale(request.shape.half, 1 / on->world->metre),
                             request.shape.radius / on->world->metre};
    *checked = (mass_properties){.mass_given = request.mass > 0,
                                 .inertia_given = is_given(&request.inertia)};
    double mass =
        checked->mass_given ? request.mass : (double)request.density * type->volume(in_metres);
    if (dynamic && mass == 0)
        return pila_fail(call, PILA_ERROR_ARGUMENT,
                         "density and mass are both 0, and a dynamic body needs a mass");
    if ((dynamic || checked->mass_given || checked->inertia_given) &&
        !pila_check_positive(call, checked->mass_given ? "mass" : "mass, from density and shape,",
                             mass, PILA_MIN_MASS, PILA_MAX_MASS))
        return false;
    if (mass < PILA_MIN_MASS || mass > PILA_MAX_MASS) return true;

    checked->mass = (float)mass;
    if (checked->inertia_given && !check_inertia(on, request.inertia, checked->mass)) return false;
    checked->inverse_mass = 1 / checked->mass;
    checked->inverse_inertia = spin_reciprocal(
        checked->inertia_given ? request.inertia
                               : spin_scale(type->unit_inertia(request.shape), checked->mass));
    return true;
}

mass_request PILA_N(mass_request_of)(const world_call *on) {
    spin inverse;
    READ_COLUMNS(on->world, on->id, moments.inverse, &inverse);
    return (mass_request){
        info_of(on)->kind, collider_of(on->world, on->id)->transform.shape, details_of(on)->density,
        pila_info_has(info_of(on), BODY_MASS_GIVEN) ? details_of(on)->mass : 0,
        pila_info_has(info_of(on), BODY_INERTIA_GIVEN) ? spin_reciprocal(inverse) : spin_zero()};
}

void PILA_N(write_mass)(const world_call *on, const mass_properties *mass) {
    WRITE_COLUMNS(on->world, on->id, inverse_mass, &mass->inverse_mass);
    WRITE_COLUMNS(on->world, on->id, moments.inverse, &mass->inverse_inertia);
    details_of(on)->mass = mass->mass;
    pila_info_set(info_of(on), BODY_MASS_GIVEN, mass->mass_given);
    pila_info_set(info_of(on), BODY_INERTIA_GIVEN, mass->inertia_given);
}

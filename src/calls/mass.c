/* Working out, checking and describing mass properties. */
#include "calls/mass.h"

#include <float.h>

#include "geometry/principal.h"

/* The limits on the radius of gyration of a given inertia, in metres. */
#define MIN_GYRATION_RADIUS 1e-4
#define MAX_GYRATION_RADIUS 1e5

static bool is_given(const spin *inertia) {
    for (size_t i = 0; i < FLOATS(spin); i++)
        if (((const float *)inertia)[i] != 0) return true;
    return false;
}

static bool check_moments(world_call *on, const char *field, spin inertia, float mass) {
    double scale = (double)mass * on->world->metre * on->world->metre;
    for (size_t i = 0; i < FLOATS(spin); i++)
        if (!pila_check_positive(&on->call, field, ((const float *)&inertia)[i],
                                 scale * MIN_GYRATION_RADIUS * MIN_GYRATION_RADIUS,
                                 scale * MAX_GYRATION_RADIUS * MAX_GYRATION_RADIUS))
            return false;
    return true;
}

/* Gives the principal moments and axes of a given inertia. */
static bool check_inertia(world_call *on, const body_def *def, float mass, spin *moments,
                          rotor *axes) {
    spin products = spin_in(products_of(def));
    *moments = spin_in(def->inertia);
    *axes = rotor_identity();
    if (!check_moments(on, "inertia", *moments, mass)) return false;
    if (!is_given(&products)) return true;
#if AXES == 3
    double tensor[3][3] = {{moments->x, products.x, products.z},
                           {products.x, moments->y, products.y},
                           {products.z, products.y, moments->z}};
    principal_axes found = PILA_N(principal_axes_of)(tensor);
    *moments = (spin){(float)found.values[0], (float)found.values[1], (float)found.values[2]};
    *axes = found.rotation;
#endif
    return check_moments(on, "a principal moment, from inertia and inertia_products,", *moments,
                         mass);
}

static bool check_given(world_call *on, const body_def *def) {
    return pila_check_not_negative(&on->call, "density", def->density, FLT_MAX) &&
           pila_check_not_negative(&on->call, "mass", def->mass, FLT_MAX) &&
           check_spin(on, "inertia", def->inertia, FLT_MAX) &&
           check_spin(on, "inertia_products", products_of(def), FLT_MAX) &&
           (!def->centre_given || check_vec(on, "centre_of_mass", def->centre_of_mass,
                                            PILA_MAX_HALF_SIZE * on->world->metre));
}

bool PILA_N(check_mass)(world_call *on, const body_def *def, const shape_measures *shape,
                        mass_properties *checked) {
    pila_call *call = &on->call;
    if (!check_given(on, def)) return false;
    spin moments = spin_in(def->inertia);
    *checked = (mass_properties){.principal = shape->principal.at,
                                 .mass_given = def->mass > 0,
                                 .inertia_given = is_given(&moments)};
    if (def->centre_given)
        checked->principal.position =
            vec_flush(vec_in(def->centre_of_mass), 1e-9f * on->world->metre);
    double metre = on->world->metre, cubic_metre = metre * metre * (AXES == 3 ? metre : 1);
    double mass = checked->mass_given ? def->mass : def->density * (shape->volume / cubic_metre);
    bool dynamic = def->type == PILA_BODY_DYNAMIC;
    if (dynamic && mass == 0)
        return pila_fail(call, PILA_ERROR_ARGUMENT,
                         "%s and mass are both 0, and a dynamic body needs a mass",
                         def->density > 0 ? "every part's relative_density" : "density");
    if ((dynamic || checked->mass_given || checked->inertia_given) &&
        !pila_check_positive(call, checked->mass_given ? "mass" : "mass, from density and shape,",
                             mass, PILA_MIN_MASS, PILA_MAX_MASS))
        return false;
    if (mass < PILA_MIN_MASS || mass > PILA_MAX_MASS) return true;

    checked->mass = (float)mass;
    moments = spin_scale(shape->unit_inertia, checked->mass);
    if (checked->inertia_given &&
        !check_inertia(on, def, checked->mass, &moments, &checked->principal.rotation))
        return false;
    checked->inverse_mass = 1 / checked->mass;
    checked->inverse_inertia = spin_reciprocal(moments);
    return true;
}

void PILA_N(describe_mass)(const mass_properties *mass, body_def *def) {
    def->mass = mass->mass;
    def->centre_of_mass = vec_out(mass->principal.position);
    if (mass->inertia_given) return;
    spin moments = spin_reciprocal(mass->inverse_inertia);
#if AXES == 3
    inertia tensor = turned_diagonal(basis_of(mass->principal.rotation), moments);
    def->inertia = (pila_vec3){tensor.xx, tensor.yy, tensor.zz};
    def->inertia_products = (pila_vec3){tensor.xy, tensor.yz, tensor.xz};
#else
    def->inertia = moments;
#endif
}

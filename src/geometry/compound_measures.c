/* Sums the parts of a compound, in doubles. */
#include "geometry/compound_measures.h"

#include "geometry/principal.h"

/* The second moments along the principal axes that give these moments of inertia. In 2D only their
 * sum matters. */
static void second_moments(spin inertia, double second[AXES]) {
    for (int axis = 0; axis < AXES; axis++)
#if AXES == 3
        second[axis] = ((double)inertia.x + inertia.y + inertia.z) / 2 - vec_at(inertia, axis);
#else
        second[axis] = inertia / 2.0;
#endif
}

/* Until the end, the centroid and the second moments are sums about `about`. */
static void add_part(solid_moments *sum, pose at, const shape_measures *part, double density,
                     vec about) {
    double mass = density * part->volume, own[AXES], offset[AXES];
    basis axes = basis_of(at.rotation);
    second_moments(part->unit_inertia, own);
    for (int i = 0; i < AXES; i++) offset[i] = (double)vec_at(at.position, i) - vec_at(about, i);
    sum->volume += mass;
    for (int i = 0; i < AXES; i++) {
        sum->centroid[i] += mass * offset[i];
        for (int j = 0; j < AXES; j++) {
            double second = offset[i] * offset[j];
            for (int k = 0; k < AXES; k++)
                second += own[k] * vec_at(basis_axis(axes, k), i) * vec_at(basis_axis(axes, k), j);
            sum->second[i][j] += mass * second;
        }
    }
}

static shape_measures measures_of_part(pila_call *call, const PILA_N(part) *given) {
    checked_shape shape;
    PILA_N(shape_check)(call, given->shape, PART_LIMITS, &shape);
    return shape.measures;
}

static solid_moments sum_parts(pila_call *call, const public_geometry *compound, bool weighted,
                               vec about) {
    solid_moments sum = {0};
    for (uint32_t part = 0; part < compound->core.part_count; part++) {
        const PILA_N(part) *given = &compound->given[compound->core.infos[part].index];
        shape_measures measures = measures_of_part(call, given);
        add_part(&sum, geometry_part(compound, part)->at, &measures,
                 weighted ? given->relative_density : 1, about);
    }
    for (int i = 0; i < AXES; i++)
        for (int j = 0; j < AXES; j++)
            sum.second[i][j] -= sum.centroid[i] * sum.centroid[j] / sum.volume;
    for (int i = 0; i < AXES; i++)
        sum.centroid[i] = sum.centroid[i] / sum.volume + vec_at(about, i);
    return sum;
}

/* Returns a part that has mass, or NONE. */
static uint32_t massive_part(const public_geometry *compound) {
    for (uint32_t part = 0; part < compound->core.part_count; part++)
        if (compound->given[compound->core.infos[part].index].relative_density > 0) return part;
    return NONE;
}

static shape_measures measure_only_part(pila_call *call, const public_geometry *compound) {
    shape_measures measures = measures_of_part(call, compound->given);
    measures.volume *= compound->given->relative_density;
    measures.principal.at = measures.snug.at = geometry_part(compound, 0)->at;
    return measures;
}

/* A compound with no mass has the centre and the inertia of an even one, for a body that is given
 * its mass. */
shape_measures PILA_N(measure_compound)(pila_call *call, const public_geometry *compound) {
    if (compound->core.part_count == 1) return measure_only_part(call, compound);
    uint32_t massive = massive_part(compound);
    solid_moments sum =
        sum_parts(call, compound, massive != NONE,
                  geometry_part(compound, massive == NONE ? 0 : massive)->at.position);
    shape_measures measures = {
        .volume = massive == NONE ? 0 : sum.volume,
        .snug = {{compound->nodes->centre, rotor_identity()}, {compound->nodes->half, 0}},
        .thickness = INFINITY,
        .least_size = INFINITY};
    measures.unit_inertia = PILA_N(principal_inertia)(sum, &measures.principal.at);
    pose inward = pose_inverse(measures.principal.at);
    vec *half = &measures.principal.box.half;
    for (uint32_t i = 0; i < compound->core.part_count; i++) {
        const part_record *part = geometry_part(compound, i);
        *half = vec_max(half_sizes_about_origin((enclosure){pose_mul(inward, part->at), part->box}),
                        *half);
        measures.thickness = real_min(part->thickness, measures.thickness);
        measures.least_size = real_min(least_extent(part->box), measures.least_size);
    }
    return measures;
}

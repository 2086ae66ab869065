/* The nearest point of a convex hull, by Wolfe's algorithm (1976), a relative of GJK. The point is
 * always a convex combination of vertices, so rounding cannot make a far hull seem near. */
#include "hulls/nearest.h"

enum { MAX_ROUNDS = 32 };

/* Offsets are from the point that is being tested. The weights are not negative, and sum to 1. */
typedef struct weighted_simplex {
    uint32_t count;
    uint32_t vertices[AXES + 1];
    dvec offsets[AXES + 1];
    double weights[AXES + 1];
} weighted_simplex;

/* The weights of the nearest point in the simplex's whole line, plane or space: least squares, by
 * Gram-Schmidt and back substitution. Fails if the simplex is degenerate. */
static bool find_affine_weights(const weighted_simplex *simplex, double weights[AXES + 1]) {
    dvec axes[AXES + 1];
    double shares[AXES + 1][AXES + 1], squares[AXES + 1];
    for (uint32_t i = 1; i < simplex->count; i++) {
        axes[i] = dvec_sub(simplex->offsets[i], simplex->offsets[0]);
        for (uint32_t k = 1; k < i; k++) {
            shares[i][k] = dvec_dot(axes[i], axes[k]) / squares[k];
            axes[i] = dvec_add_scaled(axes[i], axes[k], -shares[i][k]);
        }
        squares[i] = dvec_dot(axes[i], axes[i]);
        if (squares[i] < 1e-18) return false;
        weights[i] = -dvec_dot(simplex->offsets[0], axes[i]) / squares[i];
    }
    weights[0] = 1;
    for (uint32_t i = simplex->count; i > 1; i--) {
        for (uint32_t k = 1; k < i - 1; k++) weights[k] -= weights[i - 1] * shares[i - 1][k];
        weights[0] -= weights[i - 1];
    }
    return true;
}

/* Moves the weights toward a goal until one reaches zero, and returns which, or NONE. */
static uint32_t move_weights(weighted_simplex *simplex, const double goal[AXES + 1]) {
    uint32_t blocking = NONE;
    double step = 1;
    for (uint32_t i = 0; i < simplex->count; i++) {
        if (goal[i] >= 0) continue;
        double allowed = simplex->weights[i] / (simplex->weights[i] - goal[i]);
        if (allowed <= step) step = allowed, blocking = i;
    }
    for (uint32_t i = 0; i < simplex->count; i++)
        simplex->weights[i] =
            max_double(simplex->weights[i] + step * (goal[i] - simplex->weights[i]), 0);
    return blocking;
}

/* Reduces the simplex to the vertices that its nearest point needs. */
static bool settle(weighted_simplex *simplex) {
    for (;;) {
        double goal[AXES + 1] = {0};
        if (!find_affine_weights(simplex, goal)) return false;
        uint32_t unneeded = move_weights(simplex, goal);
        if (unneeded == NONE) return true;
        uint32_t last = --simplex->count;
        simplex->vertices[unneeded] = simplex->vertices[last];
        simplex->offsets[unneeded] = simplex->offsets[last];
        simplex->weights[unneeded] = simplex->weights[last];
    }
}

static dvec weighted_sum(const weighted_simplex *simplex) {
    dvec sum = DVEC_ZERO;
    for (uint32_t i = 0; i < simplex->count; i++)
        sum = dvec_add_scaled(sum, simplex->offsets[i], simplex->weights[i]);
    return sum;
}

static uint32_t lowest_along(const loose_vertex *vertices, uint32_t count, dvec direction) {
    uint32_t lowest = 0;
    double least = INFINITY;
    for (uint32_t v = 0; v < count; v++) {
        double along = dvec_dot(vertices[v].position, direction);
        if (along < least && !vertices[v].is_dropped) least = along, lowest = v;
    }
    return lowest;
}

nearest_point PILA_N(hull_nearest)(const loose_vertex *vertices, uint32_t count, dvec point,
                                   double low, double high) {
    weighted_simplex simplex = {0};
    /* The first guess is the origin, which is the middle of the cloud's box. */
    nearest_point nearest = {.offset = dvec_scale(point, -1), .distance = INFINITY};
    for (int round = 0; round < MAX_ROUNDS && simplex.count <= AXES; round++) {
        uint32_t support = lowest_along(vertices, count, nearest.offset);
        dvec offset = dvec_sub(vertices[support].position, point);
        double lower_bound = dvec_dot(offset, dvec_normalise(nearest.offset));
        if (lower_bound > min_double(high, 0.99 * nearest.distance)) break;

        simplex.vertices[simplex.count] = support;
        simplex.offsets[simplex.count] = offset;
        simplex.weights[simplex.count++] = round == 0;
        if (!settle(&simplex)) break;
        nearest.offset = weighted_sum(&simplex);
        nearest.distance = dvec_length(nearest.offset);
        for (uint32_t i = 0; i <= AXES; i++)
            nearest.witnesses[i] = i < simplex.count ? simplex.vertices[i] : NONE;
        if (nearest.distance <= low) break;
    }
    return nearest;
}

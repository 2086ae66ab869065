/* Clouds of points, of the kinds that games make hulls from. */
#ifndef TESTS_GEOMETRY_HULL_CLOUDS_H
#define TESTS_GEOMETRY_HULL_CLOUDS_H

#include "support/space.h"

/* Each lies within 1 of the origin along every axis. An axis of symmetry is y. */
typedef enum cloud_kind {
    CLOUD_IN_CUBE,
    CLOUD_ON_CUBE, /* on its faces, edges and corners */
    CLOUD_LATTICE,
    CLOUD_ON_BALL,
    CLOUD_DOME,
    CLOUD_CYLINDER,
    CLOUD_CONE,
    CLOUD_ROUNDED_CUBE,
    CLOUD_LENS,
    CLOUD_KINDS
} cloud_kind;

/* Applied in this order. The noise is before the stretch, along each axis. */
typedef struct cloud_map {
    double noise;
    vec stretch;
    quat rotation;
    vec offset;
} cloud_map;

#define UNMAPPED ((cloud_map){0, xyz(1, 1, 1), UNTURNED, ZERO})

/* Any scale, often turned, and at times thin, noisy or far from the origin. */
cloud_map random_cloud_map(rng *random);

api_vec map_point(rng *random, cloud_map map, vec point);

/* The first points are the corners of a simplex, so that even a few are never flat. */
void fill_cloud(rng *random, cloud_kind kind, cloud_map map, api_vec *points, int count);

void shuffle_cloud(rng *random, api_vec *points, int count);

/* Corner `index` of a regular polygon of radius 1: level at this height, or in 2D in the plane. */
vec ring_point(int index, int sides, double height);

#endif

/* Seeded clouds of points. */
#include "geometry/hull_clouds.h"

cloud_map random_cloud_map(rng *random) {
    cloud_map map = UNMAPPED;
    double scale = random_magnitude(random, 1e-6, 1e6), thinnest = 1;
    for (int thin_axes = random_below(random, DIMENSIONS); thin_axes > 0; thin_axes--) {
        double share = random_magnitude(random, 1e-4, 1);
        map.stretch.at[random_below(random, DIMENSIONS)] = share;
        thinnest = fmin(thinnest, share);
    }
    map.stretch = times(map.stretch, scale);
    if (random_chance(random, 0.4)) map.noise = random_magnitude(random, 1e-7, 1e-2);
    if (random_chance(random, 0.7)) map.rotation = random_rotation(random);
    if (random_chance(random, 0.3)) {
        double reach = scale * thinnest * random_magnitude(random, 1, 3e4);
        map.offset = random_vec(random, reach);
    }
    return map;
}

api_vec map_point(rng *random, cloud_map map, vec point) {
    point = plus(point, random_vec(random, map.noise));
    for (int axis = 0; axis < 3; axis++) point.at[axis] *= map.stretch.at[axis];
    return pack_vec(plus(rotate(map.rotation, point), map.offset));
}

static vec point_of(rng *random, cloud_kind kind) {
    vec inner = random_vec(random, 1), direction = random_direction(random);
    vec rim = random_heading(random), point = ZERO;
    switch (kind) {
    case CLOUD_ON_CUBE:
        for (int axis = 0; axis < 3; axis++) point.at[axis] = fmin(fmax(3 * inner.at[axis], -1), 1);
        return point;
    case CLOUD_LATTICE:
        for (int axis = 0; axis < 3; axis++) point.at[axis] = round(4 * direction.at[axis]) / 4;
        return point;
    case CLOUD_ON_BALL: return direction;
    case CLOUD_DOME: return direction.y > 0 ? direction : rim;
    case CLOUD_CYLINDER: return plus(rim, along_y(fmin(fmax(3 * inner.y, -1), 1)));
    case CLOUD_CONE: return inner.y > 0.9 ? along_y(1) : plus(rim, along_y(-1));
    case CLOUD_ROUNDED_CUBE:
        for (int axis = 0; axis < DIMENSIONS; axis++)
            point.at[axis] = copysign(0.6, inner.at[axis]);
        if (random_chance(random, 0.1)) {
            int axis = random_below(random, DIMENSIONS);
            point.at[axis] /= 0.6;
            return point;
        }
        for (int axis = 0; axis < DIMENSIONS; axis++)
            point.at[axis] += 0.4 * copysign(direction.at[axis], inner.at[axis]);
        return point;
    case CLOUD_LENS: return xyz(direction.x, direction.y * fabs(direction.y), direction.z);
    default: return inner;
    }
}

void fill_cloud(rng *random, cloud_kind kind, cloud_map map, api_vec *points, int count) {
    for (int i = 0; i < count; i++) {
        vec point = ZERO;
        if (i < DIMENSIONS) point.at[i] = 0.4;
        if (i > DIMENSIONS) point = point_of(random, kind);
        points[i] = map_point(random, map, point);
    }
}

void shuffle_cloud(rng *random, api_vec *points, int count) {
    for (int i = 1; i < count; i++) {
        int other = random_below(random, i + 1);
        api_vec held = points[i];
        points[i] = points[other];
        points[other] = held;
    }
}

vec ring_point(int index, int sides, double height) {
    double angle = 2 * PI * index / sides;
    return DIMENSIONS == 3 ? xyz(cos(angle), height, sin(angle)) : xyz(cos(angle), sin(angle), 0);
}

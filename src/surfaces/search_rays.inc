/* Casting a ray at a surface. */

typedef struct ray_search {
    triangle_search search;
    surface_ray *ray;
    basis axes;  /* the last is the ray's direction */
    vec origin;  /* unscaled */
    real leeway; /* likewise: more than any rounding and tolerance */
} ray_search;

/* Most triangles lie wholly to one side of the ray. */
INLINE mask ray_may_cross(const ray_search *at, const triangle *face) {
    mask spans = everywhere();
    UNROLL
    for (int axis = 0; axis < AXES - 1; axis++) {
        vec across = basis_axis(at->axes, axis);
        real centre = vec_dot(at->origin, across), least = vec_dot(face->corners[0], across),
             most = least;
        UNROLL
        for (int i = 1; i < AXES; i++) {
            least = real_min(vec_dot(face->corners[i], across), least);
            most = real_max(vec_dot(face->corners[i], across), most);
        }
        spans = both(spans, both(below(least, add(centre, at->leeway)),
                                 above(most, sub(centre, at->leeway))));
    }
    return spans;
}

/* Seen along the ray, which is at the origin. Two triangles work out the side of their common edge
 * from the same numbers, so no ray passes between them (Woop, Benthin and Wald 2013). The
 * tolerance closes T-junctions too. Returns the lanes that are hit from the front. */
INLINE mask ray_crosses(const triangle *seen, real sense, real tolerance) {
    bounds box = triangle_bounds(seen);
    mask inside = everywhere();
    UNROLL
    for (int axis = 0; axis < AXES - 1; axis++)
        inside =
            both(inside, at_most(real_max(vec_at(box.lower, axis), negate(vec_at(box.upper, axis))),
                                 tolerance));
#if AXES == 3
    UNROLL
    for (int i = 0; i < 3; i++) {
        vec a = seen->corners[i], b = seen->corners[edge_end(i)];
        real side = mul(sub(mul(a.x, b.y), mul(a.y, b.x)), sense);
        inside = both(
            inside,
            at_most(side, mul(add(real_abs(sub(b.x, a.x)), real_abs(sub(b.y, a.y))), tolerance)));
    }
#else
    (void)sense;
#endif
    return inside;
}

/* Of equally near triangles, that with the lowest place wins. */
INLINE void cast_at_triangles(ray_search *at, const triangle_block *block, uint32_t count,
                              const uint32_t *places, uint32_t first_place) {
    surface_ray *ray = at->ray;
    for (uint32_t lane = 0; lane < count; lane += LANES) {
        triangle seen = triangles_load(block, lane);
        mask hits = ray_may_cross(at, &seen);
        if (!live_bits(hits, count - lane)) continue;
        seen = triangle_in_view(seen, &ray->view);
        real size = zero();
        UNROLL
        for (int i = 0; i < AXES; i++) {
            seen.corners[i] = into_basis(at->axes, seen.corners[i]);
            size = real_max(vec_sum(vec_abs(seen.corners[i])), size);
        }
        vec area = triangle_area(&seen);
        real facing = vec_at(area, AXES - 1),
             sense = ray->view.surface->two_sided ? negate(sign_of(facing)) : one();
        hits = both(hits, ray_crosses(&seen, sense,
                                      add_product(splat(ray->tolerance), size, splat(3e-7f))));
        if (!live_bits(hits, count - lane)) continue;

        bounds box = triangle_bounds(&seen);
        real distance = clamp(divide(vec_dot(area, seen.corners[0]), facing),
                              vec_at(box.lower, AXES - 1), vec_at(box.upper, AXES - 1));
        hits = both(hits, below(mul(facing, sense), times(vec_sum(vec_abs(area)), -1e-6f)));
        float distances[LANES];
        store(distances, distance);
        for (uint32_t lanes =
                 live_bits(both(hits, at_most(splat(ray->from), distance)), count - lane);
             lanes;) {
            uint32_t own = take_bit(&lanes),
                     place = places ? places[lane + own] : first_place + lane + own;
            if (distances[own] > ray->to || (distances[own] == ray->to && place > ray->place))
                continue;
            ray->to = distances[own];
            ray->place = place;
        }
    }
    at->search.limit = ray->to - ray->from;
}

static bool cast_at_batch(triangle_search *search, const triangle_batch *batch) {
    cast_at_triangles((ray_search *)search, &batch->block, batch->count, batch->places, 0);
    return true;
}

/* A mesh's blocks are tried where they lie. */
static void cast_ray(surface_ray *ray) {
    const pila_surface *surface = ray->view.surface;
    ray_search at = {
        {ray->view, SEARCH_SWEEP, .limit = ray->to - ray->from, .visit = cast_at_batch},
        ray,
        basis_along(vec_splat(ray->direction)),
        vec_add_scaled(vec_splat(ray->view.origin), vec_splat(ray->view.rest),
                       splat(1 / ray->view.scale)),
        splat(4 * ray->tolerance / ray->view.scale + 1e-5f * surface->reach)};
    UNROLL
    for (int axis = 0; axis < AXES; axis++) {
        at.search.centre[axis] = ray->direction[axis] * ray->from;
        at.search.half[axis] = ray->tolerance;
        at.search.travel[axis] = ray->direction[axis];
    }
    if (is_height_field(surface)) {
        search_surface(&at.search);
        return;
    }
    walk_probe probe;
    tree_walk walk;
    walk_probe_init(&probe, &ray->view, at.search.centre, at.search.half, at.search.travel);
    walk_probe_aim(&probe);
    tree_walk_begin(&walk);
    for (uint32_t leaf;
         (leaf = next_leaf(&walk, surface, &probe, SEARCH_SWEEP, at.search.limit)) != NONE;)
        cast_at_triangles(&at, &surface->blocks[leaf], triangles_in_block(surface, leaf), NULL,
                          leaf * BLOCK);
}

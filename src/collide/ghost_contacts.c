/* Ghost contacts: those that one triangle or edge gives, and the ground as a whole would not.
 *
 * A contact's normal gives a plane, which the ground should lie behind. So the ground that goes on
 * from the point of contact is looked at. If it rises in front of that plane, the rider meets it
 * first, and the contact is a ghost. This needs no shared vertices, so it serves T-junctions, and
 * the seams between a surface and any other static or kinematic body. */
#include "collide/near_parts.h"
#include "collide/rider.h"

/* A lean below this, in radians, is rounding. */
#define NO_LEAN 0.002f

/* Ground that an edge stands out from by more than this sine is an obstacle beside it, and does not
 * continue it. */
#define STANDING_EDGE 0.7f

/* What adjoins a site, in the rider's view. */
typedef struct survey {
    triangle_search search;
    const rider *own;
    contact_site site;
    basis axes; /* of the surface that is being searched, in those of the view */
    const solid *other;
    standing_piece shape;

    float lean; /* the greatest, and its direction */
    vec rise;
    float facing_lean;       /* the same, of what faces the rider */
    float closest, furthest; /* the cosines from the contact's normal to theirs */
    vec face;                /* the closest of those normals */
    float frontal;           /* the greatest such cosine, whether it faces the rider or not */
} survey;

static void note_rise(survey *found, bool facing, float lean, vec rise) {
    if (lean > found->lean) found->rise = rise;
    found->lean = real_max(lean, found->lean);
    if (facing) found->facing_lean = real_max(lean, found->facing_lean);
}

static void note_face(survey *found, vec normal) {
    float cosine = vec_dot(normal, vec_splat(found->site.normal));
    if (cosine > found->closest) found->face = normal;
    found->closest = real_max(cosine, found->closest);
    found->furthest = real_min(cosine, found->furthest);
}

static void put_vec(float to[AXES], vec value) { memcpy(to, &value, sizeof value); }

static void turn_into(float floats[AXES], basis axes) {
    put_vec(floats, into_basis(axes, vec_splat(floats)));
}

static bool survey_batch(triangle_search *search, const triangle_batch *batch) {
    survey *found = (survey *)search;
    contact_site site = found->site;
    if (found->other) {
        turn_into(site.point, found->axes);
        turn_into(site.normal, found->axes);
        turn_into(site.eye, found->axes);
        for (int i = 0; i < AXES; i++) turn_into(site.own[i], found->axes);
    }
    adjoining next;
    found->own->context->riders->find_adjoining(&search->view, batch, &site, &next);
    while (next.lanes) {
        uint32_t lane = take_bit(&next.lanes);
        vec normal, rise;
        load_columns(&normal, next.normals[0] + lane, AXES);
        load_columns(&rise, next.rises[0] + lane, AXES);
        if (found->other) {
            normal = from_basis(found->axes, normal);
            rise = from_basis(found->axes, rise);
        }
        note_rise(found, next.facing >> lane & 1, next.leans[lane], rise);
        found->frontal = real_max(vec_dot(normal, vec_splat(found->site.normal)), found->frontal);
        if (next.facing >> lane & 1) note_face(found, normal);
    }
    return true;
}

static float site_reach(const survey *found) {
    return found->site.most_gap + found->site.most_depth;
}

static void search_surface(survey *found, surface_view view, vec point) {
    found->search.view = view;
    found->search.visit = survey_batch;
    aim_search(&found->search, point, vec_zero(), vec_zero(), site_reach(found));
    found->own->context->surfaces->search(&found->search);
}

/* The rider's own search has found the triangles, if the site is small. */
static void survey_own_surface(survey *found, const rider *own) {
    found->own = own;
    found->other = NULL;
    found->lean = found->facing_lean = found->closest = found->frontal = -2;
    found->furthest = 2;
    found->search.view = own->view;
    put_vec(found->site.eye, own->record.eye);
    uint32_t kept =
        site_reach(found) <= own->record.useful - own->record.margin ? own->batch_count : 0;
    for (uint32_t i = 0; i < kept; i++) survey_batch(&found->search, &own->batches[i]);
    if (kept == 0) search_surface(found, own->view, vec_splat(found->site.point));
}

/* ---- Other bodies ---- */

static vec site_in_world(const survey *found, const float *floats) {
    return from_basis(found->own->ground_axes, vec_splat(floats));
}

/* A ball about the site. */
static body_transform site_frame(const survey *found) {
    const body_transform *frame = &found->own->frame;
    return (body_transform){frame->position,
                            vec_add(frame->remainder, site_in_world(found, found->site.point)),
                            rotor_identity(), .shape.radius = site_reach(found)};
}

/* A convex piece counts by the plane that it turns toward the rider. */
static bool survey_piece(void *context, uint32_t part, uint32_t of_site) {
    survey *found = context;
    const contact_site *site = &found->site;
    float metre = found->own->context->metre;
    body_transform ball = site_frame(found);
    standing_piece other = standing(found->other, part),
                   probe = standing(&(solid){&ball, .kind = PILA_SHAPE_SPHERE}, of_site);
    if (PILA_N(separation_between)(&other, &probe, metre) > 0) return true;

    body_transform at = transform_of_piece(other.body, &other.part);
    basis axes = basis_of(at.rotation), view = found->own->ground_axes;
    vec up = PILA_N(axis_between)(&other, &found->shape, metre).normal,
        normal = site_in_world(found, site->normal), offset = offset_between(&at, &ball);
    float height = vec_dot(offset, up) - piece_support(&other.part, into_basis(axes, up));
    float lead = piece_support(&other.part, into_basis(axes, normal)) - vec_dot(offset, normal);
    up = into_basis(view, up);
    bool counts = height < site->most_height && height > -site->most_depth;
    for (int i = 0; i < AXES; i++)
        counts &= vec_dot(vec_sub(vec_splat(site->own[i]), vec_splat(site->point)), up) + height <
                  site->most_overhang;
    vec rise = vec_sub_scaled(vec_splat(site->normal), up, vec_dot(vec_splat(site->normal), up));
    if (counts)
        note_rise(found, true, lead > site->most_height ? vec_length(rise) : 0,
                  vec_normalised(rise));
    return true;
}

static bool survey_body(void *context, uint32_t id) {
    survey *found = context;
    const rider *own = found->own;
    const pila_store *store = own->context->store;
    if (id == own->ground_id || pila_info_has(&store->infos.at[id], BODY_SENSOR) ||
        !pila_pair_allowed(store, own->context->joints, id, own->id))
        return true;
    solid other = solid_of(store, id);
    found->other = &other;
    if (surface_of(&other)) {
        rotor turn = rotor_mul(rotor_inverse(solid_of(store, own->ground_id).transform->rotation),
                               other.transform->rotation);
        found->axes = basis_of(turn);
        search_surface(found, PILA_N(view_of_surface)(&other, &own->frame),
                       into_basis(found->axes, vec_splat(found->site.point)));
    } else {
        body_transform ball = site_frame(found);
        PILA_N(visit_near_parts)(
            &other, &(solid){&ball, PILA_SHAPE_SPHERE, NULL, &store->details.at[own->id].filter}, 0,
            vec_zero(), survey_piece, found);
    }
    found->other = NULL;
    return true;
}

static void survey_other_bodies(survey *found) {
    const rider *own = found->own;
    if (own->id == NONE) return;
    body_transform ball = site_frame(found);
    ball.position = vec_add(ball.position, ball.remainder);
    bounds around = contact_bounds(&ball, own->context->metre);
    found->shape = (standing_piece){&own->frame, {.shape = own->shape}};
    for (unsigned type = PILA_BODY_STATIC; type <= PILA_BODY_KINEMATIC; type++)
        own->context->trees->query(&own->context->broad->trees[type], (const float *)&around,
                                   survey_body, found);
}

/* ---- Faces ---- */

/* A vertex may be behind a triangle and yet in the open, as under a table. */
static bool has_passed_through(const rider *own, const face_point *point) {
    vec way = vec_sub(vec_splat(point->vertex), own->record.eye);
    surface_ray ray = {own->view, .to = vec_length(way), .tolerance = own->record.tolerance,
                       .place = NONE};
    put_vec(ray.view.rest, vec_add(vec_splat(own->view.rest), own->record.eye));
    put_vec(ray.direction, vec_normalised(way));
    own->context->surfaces->cast_ray(&ray);
    if (ray.place == NONE) return false;
    triangle entry = triangle_in_view(triangle_at(own->view.surface, ray.place), &own->view);
    vec normal = vec_normalised(triangle_area(&entry));
    return -sign_of(vec_dot(normal, way)) * vec_dot(normal, vec_splat(point->normal)) > 0.5f;
}

/* Looks at what faces the rider from within the margin of a point of a triangle, or from further
 * over it: the rider may be expected to get there through the floor. */
static void survey_face(survey *found, const rider *own, const triangle *face, const float *point,
                        const float *normal, float most_overhang) {
    float margin = own->record.margin;
    found->site = (contact_site){
        .most_overhang = most_overhang,
        .most_height = margin,
        .most_depth = margin + (most_overhang < INFINITY ? real_min(vec_length(own->record.travel),
                                                                    greatest_extent(own->shape.box))
                                                         : 0),
        .most_gap = margin};
    memcpy(found->site.own, face, sizeof *face);
    memcpy(found->site.point, point, sizeof found->site.point);
    memcpy(found->site.normal, normal, sizeof found->site.normal);
    survey_own_surface(found, own);
    survey_other_bodies(found);
}

/* It lies wholly behind something that goes on in front of it, as a floor does over the side of the
 * next tile. */
static bool is_buried(const rider *own, const triangle *face, const float *point,
                      const float *normal) {
    survey found;
    survey_face(&found, own, face, point, normal, FLUSH_SHARE * own->record.margin);
    return found.facing_lean > 0.5f;
}

/* An open edge is as good as a concave one if something rises from it. */
static bool is_walled(const rider *own, const triangle *face, const face_point *point) {
    survey found;
    survey_face(&found, own, face, point->foot, point->normal, INFINITY);
    return found.facing_lean > SMALL_LEAN;
}

/* Whether a deep vertex is nearer to another face round a sharp edge. */
static bool has_shorter_way_out(const rider *own, const triangle *face, const face_point *point) {
    float flush = FLUSH_SHARE * own->record.margin;
    survey found;
    float depth = -0.99f * (point->separation + own->shape.box.radius);
    found.site = (contact_site){
        .most_overhang = flush, .most_height = depth, .most_depth = depth, .most_gap = flush};
    memcpy(found.site.own, face, sizeof *face);
    memcpy(found.site.point, point->vertex, sizeof point->vertex);
    memcpy(found.site.normal, point->normal, sizeof point->normal);
    survey_own_surface(&found, own);
    return found.furthest < SHARP_BEND;
}

bool PILA_N(face_point_is_real)(const rider *own, const face_point *point,
                                const triangle_batch *batch) {
    if (point->doubtful && !has_passed_through(own, point)) return false;
    if (!(batch->block.flags[point->lane] & TRIANGLE_AT_RIM)) return true;
    triangle face = triangle_in_view(triangles_load(&batch->block, point->lane), &own->view);
    return (!point->past_edge || is_walled(own, &face, point)) &&
           !(point->at_edge && is_buried(own, &face, point->foot, point->normal)) &&
           !(point->deep && has_shorter_way_out(own, &face, point));
}

/* ---- Edges ---- */

/* An edge that is more than halfway through a thin rider would leave it by the wrong side. */
static void turn_over(edge_contact *contact, float radius) {
    contact->normal = vec_negate(contact->normal);
    for (int i = 0; i < POINTS; i++)
        contact->cores[i] = vec_add_scaled(contact->cores[i], contact->normal, 2 * radius);
}

static void turn_contact(const rider *own, edge_contact *contact, vec normal) {
    vec shift = core_roll(&own->shape, own->record.axes, contact->normal, normal);
    for (int i = 0; i < POINTS; i++) contact->cores[i] = vec_add(contact->cores[i], shift);
    contact->normal = normal;
}

static bool is_edge_buried(const rider *own, const triangle *face, const contact_site *site) {
    triangle ends;
    for (int i = 0; i < AXES; i++) ends.corners[i] = face->corners[i ? edge_end(0) : 0];
    return is_buried(own, &ends, site->point, site->normal);
}

bool PILA_N(edge_contact_is_real)(const rider *own, const rider_edge *edge, edge_contact *contact) {
    const triangle *face = &edge->record.face;
    float margin = own->record.margin,
          flush = FLUSH_SHARE * margin + 3e-7f * vec_sum(vec_abs(face->corners[0]));

    survey found;
    found.site = (contact_site){.most_overhang = STANDING_EDGE * margin,
                                .most_height = flush,
                                .most_depth = flush,
                                .most_gap = edge->at_rim ? margin : flush};
    put_vec(found.site.point, contact->witness);
    put_vec(found.site.normal, contact->normal);
    for (int i = 0; i < AXES; i++) {
        vec to_end = vec_sub(face->corners[i ? edge_end(0) : 0], contact->witness);
        put_vec(found.site.own[i],
                vec_add_scaled(contact->witness, to_end,
                               margin * reciprocal_above(vec_length(to_end), flush)));
    }

    survey_own_surface(&found, own);
    if (found.closest == -2) return false;
    if (found.frontal < -0.1f && (!own->view.surface->two_sided || found.lean > SMALL_LEAN)) {
        turn_over(contact, own->shape.box.radius);
        return contact->separations[0] < 0 && found.closest < -0.5f;
    }
    if (edge->at_rim && found.lean < SMALL_LEAN) survey_other_bodies(&found);
    float to_face = vec_length(vec_sub(found.face, contact->normal));
    if (edge->at_rim && found.lean < SMALL_LEAN && is_edge_buried(own, face, &found.site))
        return false;
    if (found.lean <= NO_LEAN && to_face > 3 * NO_LEAN) return true;
    if (to_face < SMALL_LEAN) {
        turn_contact(own, contact, found.face);
        bool is_own = real_abs(vec_dot(vec_normalised(triangle_area(face)), found.face)) > 0.999f;
        return found.lean < SMALL_LEAN ||
               (is_own && !is_buried(own, face, found.site.point, (const float *)&found.face));
    }
    turn_contact(own, contact,
                 vec_normalised(vec_sub_scaled(contact->normal, found.rise, found.lean)));
    return found.lean < SMALL_LEAN;
}

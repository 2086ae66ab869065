/* A rider that slides over flush pieces finds the side of the next one in its way.
 *
 * A contact's normal gives a plane that its piece lies behind. If another piece lies wholly behind
 * that plane too, the rider can reach it only along that normal. So that other contact is turned to
 * the normal if it is close to it, and otherwise is muted for the step. A contact with a
 * surface only hides others, since collide/ghost_contacts.c has passed it. */
#include "step/seam_rule.h"

#include "world/manifolds.h"

/* Pieces this nearly level, in metres, are flush. */
#define FLUSH_DISTANCE 1e-3f

/* The cosine of about 11 degrees. */
#define NEARLY_ALIGNED 0.98f

/* Normals that are this close, in radians, differ only by rounding. */
#define SAME_NORMAL 1e-5f

/* A contact of the rider with one piece. */
typedef struct seam_contact {
    uint32_t constraint;
    int side;      /* of the piece, in its constraint */
    float *stored; /* its manifold, of which the next two are copies */
    vec normal;    /* out of the piece */
    float separation;
} seam_contact;

typedef struct placed_piece {
    piece part;
    body_transform transform;
} placed_piece;

static placed_piece piece_on(const pila_world *world, const seam_contact *contact, int side) {
    const pila_pair *pair =
        pila_pair_at(&world->state.pairs,
                     pila_graph_constraint(&world->state.graph, contact->constraint)->owner);
    solid whole = solid_of(&world->state.graph.store, pair->link.bodies[side]);
    piece part = piece_of(&whole, pila_pair_part(pair, side));
    return (placed_piece){part, transform_of_piece(whole.transform, &part)};
}

static float extent_along(const placed_piece *of, vec direction) {
    return piece_support(&of->part, into_basis(basis_of(of->transform.rotation), direction));
}

static bool is_muted(const seam_contact *contact) { return !point_in_use(contact->separation); }

static bool same_normal(vec a, vec b) {
    return vec_length_squared(vec_sub(a, b)) < square(SAME_NORMAL);
}

/* How far one piece stands out from the plane of another's contact. */
static float overhang(const placed_piece *own, const placed_piece *floor, vec normal) {
    return vec_dot(offset_between(&floor->transform, &own->transform), normal) +
           extent_along(own, normal) - extent_along(floor, normal);
}

static void turn_contact(seam_contact *contact, vec normal, placed_piece rider) {
    manifold held = manifold_load(contact->stored);
    manifold_geometry *old = &held.geometry;
    vec rolled = vec_add_scaled(
        core_roll(&rider.part.shape, basis_of(rider.transform.rotation), contact->normal, normal),
        vec_sub(contact->normal, normal), rider.part.shape.box.radius);
    contact->normal = normal;
    if (contact->side) normal = vec_negate(normal);
    frame from = frame_of(old->normal), to = frame_of(normal);
    for (int i = 0; i < POINTS; i++)
        old->arms[i] = arm_of_offset(&to, offset_of_arm(&from, old->arms[i]));
    held.cached.friction = friction_of_wrench(&to, wrench_of_friction(&from, held.cached.friction));
    old->normal = normal;
    old->anchor_a = vec_add(old->anchor_a, rolled);
    old->anchor_b = vec_add(old->anchor_b, rolled);
    manifold_store(contact->stored, &held);
}

static void mute_contact(const pila_graph *graph, seam_contact *contact) {
    cached_impulses muted = {0};
    for (int i = 0; i < POINTS; i++) muted.separations[i] = FAR_APART;
    store_columns(MANIFOLD_FIELD(contact->stored, cached), &muted, FLOATS(cached_impulses));
    *pila_bundles_budget(&graph->bundles,
                         pila_graph_constraint(graph, contact->constraint)->place) = 0;
    contact->separation = FAR_APART;
}

typedef struct contact_walk {
    rider_contacts rest;
    pila_edge edge;
} contact_walk;

static contact_walk walk_of(const pila_graph *graph, rider_contacts contacts) {
    return (contact_walk){contacts, pila_edges_of(&graph->constraints, contacts.rider)};
}

INLINE uint32_t next_constraint(const pila_graph *graph, contact_walk *walk) {
    if (walk->rest.list) return walk->rest.count ? walk->rest.list[--walk->rest.count].value : NONE;
    while (pila_edges_next(&graph->constraints, &walk->edge))
        if (is_ground_contact(pila_graph_constraint(graph, walk->edge.index)))
            return walk->edge.index;
    return NONE;
}

/* Stops at each contact that is not muted. */
INLINE bool next_contact(const pila_graph *graph, contact_walk *walk, seam_contact *contact) {
    for (uint32_t index; (index = next_constraint(graph, walk)) != NONE;) {
        const pila_constraint *constraint = pila_graph_constraint(graph, index);
        float *stored = manifold_at(graph->records.at, constraint->place);
        manifold held = manifold_load(stored);
        int side = constraint->link.bodies[0] == walk->rest.rider;
        *contact = (seam_contact){index, side, stored,
                                  side ? vec_negate(held.geometry.normal) : held.geometry.normal,
                                  min_of_points(held.cached.separations)};
        if (!is_muted(contact)) return true;
    }
    return false;
}

/* Where each lies behind the other's plane, the deeper contact is the true one. Right over a seam
 * only rounding would tell them apart, so there it is the one whose plane fits both pieces better.
 */
static bool hides(const pila_world *world, const seam_contact *floor, const seam_contact *contact) {
    placed_piece own = piece_on(world, contact, contact->side),
                 under = piece_on(world, floor, floor->side);
    float level = FLUSH_DISTANCE * world->metre, of_contact = overhang(&own, &under, floor->normal);
    if (of_contact > level) return false;
    float of_floor = overhang(&under, &own, contact->normal);
    if (of_floor > level) return true;
    if (vec_dot(floor->normal, contact->normal) > NEARLY_ALIGNED) return of_contact <= of_floor;
    return floor->separation <= contact->separation;
}

/* A rider's floors are sought among this many of its contacts, the deepest ones, which keeps
 * the cost linear for one that covers very many. */
enum { MAX_FLOORS = 8 };

static uint32_t deepest_floors(const pila_graph *graph, rider_contacts contacts,
                               seam_contact floors[MAX_FLOORS]) {
    uint32_t count = 0;
    seam_contact contact;
    for (contact_walk walk = walk_of(graph, contacts); next_contact(graph, &walk, &contact);) {
        uint32_t place = count;
        for (; place > 0 && contact.separation < floors[place - 1].separation; place--)
            if (place < MAX_FLOORS) floors[place] = floors[place - 1];
        if (place < MAX_FLOORS) floors[place] = contact;
        count = min_u32(count + 1, MAX_FLOORS);
    }
    return count;
}

/* A contact is turned only once, or its neighbour in the same row of tiles could turn it back. */
static void smooth_contact(pila_world *world, seam_contact *contact, const seam_contact *floors,
                           uint32_t count) {
    bool turned = false;
    if (pila_graph_constraint(&world->state.graph, contact->constraint)->on_surface) return;
    for (const seam_contact *floor = floors; floor < floors + count && !is_muted(contact);
         floor++) {
        bool aligned = vec_dot(floor->normal, contact->normal) > NEARLY_ALIGNED;
        if (aligned && (turned || same_normal(floor->normal, contact->normal))) continue;
        if (is_muted(floor) || !hides(world, floor, contact)) continue;
        if (aligned)
            turn_contact(contact, floor->normal, piece_on(world, contact, !contact->side));
        else
            mute_contact(&world->state.graph, contact);
        turned = true;
        pila_constraint_mark_dirty(&world->state.graph, contact->constraint);
    }
}

static bool is_floor(const seam_contact *contact, const seam_contact floors[MAX_FLOORS]) {
    bool found = false;
    for (int i = 0; i < MAX_FLOORS; i++) found |= floors[i].constraint == contact->constraint;
    return found;
}

bool PILA_N(seam_normals_differ)(const pila_world *world, rider_contacts contacts) {
    const pila_graph *graph = &world->state.graph;
    contact_walk walk = walk_of(graph, contacts);
    seam_contact first, contact;
    if (!next_contact(graph, &walk, &first)) return false;
    while (next_contact(graph, &walk, &contact))
        if (!same_normal(contact.normal, first.normal)) return true;
    return false;
}

/* The deepest go first, so that none takes the normal of a contact that is itself to be turned. */
void PILA_N(seam_smooth)(pila_world *world, rider_contacts contacts) {
    const pila_graph *graph = &world->state.graph;
    if (!PILA_N(seam_normals_differ)(world, contacts)) return;
    seam_contact floors[MAX_FLOORS], contact;
    uint32_t count = deepest_floors(graph, contacts, floors);
    for (uint32_t i = 0; i < count; i++) smooth_contact(world, &floors[i], floors, count);
    if (count < MAX_FLOORS) return;
    for (contact_walk walk = walk_of(graph, contacts); next_contact(graph, &walk, &contact);)
        if (!is_floor(&contact, floors)) smooth_contact(world, &contact, floors, count);
}

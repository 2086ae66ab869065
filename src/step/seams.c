/* Seams. A body that slides over flush ground bodies finds the side of the next one in its way.
 *
 * A contact's normal gives a plane that its ground body lies behind. If another ground body lies
 * wholly behind that plane too, the moving body can reach it only along that normal. So that other
 * contact is turned to the normal if it is close to it, and otherwise is muted for the step. */
#include "step/stages.h"
#include "world/manifolds.h"

/* Ground bodies this nearly level, in metres, are flush. */
#define FLUSH_DISTANCE 1e-3f

/* The cosine of about 11 degrees. */
#define NEARLY_ALIGNED 0.98f

/* Normals that are this close, in radians, differ only by rounding. */
#define SAME_NORMAL 1e-5f

/* A contact of a moving body with one ground body. */
typedef struct ground_contact {
    uint32_t ground, constraint;
    float *stored; /* its manifold, of which the next two are copies */
    vec normal;
    float separation;
} ground_contact;

static float extent_along(const pila_world *world, uint32_t id, vec direction) {
    const body_transform *transform = &collider_of(world, id)->transform;
    return shape_type_of(world, id)->support(transform->shape,
                                             into_basis(basis_of(transform->rotation), direction));
}

static bool is_muted(const ground_contact *contact) { return !point_in_use(contact->separation); }

static bool same_normal(vec a, vec b) {
    return vec_length_squared(vec_sub(a, b)) < square(SAME_NORMAL);
}

/* How far one ground body stands out from the plane of another's contact. */
static float overhang(const pila_world *world, const ground_contact *body,
                      const ground_contact *floor) {
    vec offset = offset_between(&collider_of(world, floor->ground)->transform,
                                &collider_of(world, body->ground)->transform);
    return vec_dot(offset, floor->normal) + extent_along(world, body->ground, floor->normal) -
           extent_along(world, floor->ground, floor->normal);
}

static void turn_contact(ground_contact *contact, vec normal, float radius) {
    manifold held = manifold_load(contact->stored);
    manifold_geometry *old = &held.geometry;
    frame from = frame_of(old->normal), to = frame_of(normal);
    vec rolled = vec_scale(vec_sub(old->normal, normal), radius);
    for (int i = 0; i < POINTS; i++)
        old->arms[i] = arm_of_offset(&to, offset_of_arm(&from, old->arms[i]));
    held.cached.friction = friction_of_wrench(&to, wrench_of_friction(&from, held.cached.friction));
    old->normal = contact->normal = normal;
    old->anchor_a = vec_add(old->anchor_a, rolled);
    old->anchor_b = vec_add(old->anchor_b, rolled);
    manifold_store(contact->stored, &held);
}

static void mute_contact(const pila_graph *graph, ground_contact *contact) {
    cached_impulses muted = {0};
    for (int i = 0; i < POINTS; i++) muted.separations[i] = FAR_APART;
    store_columns(MANIFOLD_FIELD(contact->stored, cached), &muted, FLOATS(cached_impulses));
    *pila_bundles_budget(&graph->bundles,
                         pila_graph_constraint(graph, contact->constraint)->place) = 0;
    contact->separation = FAR_APART;
}

/* Walks a body's constraints, and stops at each contact with the ground that is not muted. */
INLINE bool next_ground_contact(const pila_graph *graph, pila_edge *edge, ground_contact *contact) {
    while (pila_edges_next(&graph->constraints, edge)) {
        const pila_constraint *constraint = pila_graph_constraint(graph, edge->index);
        if (!constraint->ground) continue;
        float *stored = manifold_at(graph->records.at, constraint->place);
        manifold held = manifold_load(stored);
        *contact = (ground_contact){edge->other, edge->index, stored, held.geometry.normal,
                                    min_of_points(held.cached.separations)};
        if (!is_muted(contact)) return true;
    }
    return false;
}

/* Where each lies behind the other's plane, the deeper contact is the true one. Right over a seam
 * only rounding would tell them apart, so there it is the one whose plane fits both bodies better.
 */
static bool hides(const pila_world *world, const ground_contact *floor,
                  const ground_contact *contact) {
    float level = FLUSH_DISTANCE * world->metre, of_contact = overhang(world, contact, floor);
    if (of_contact > level) return false;
    float of_floor = overhang(world, floor, contact);
    if (of_floor > level) return true;
    if (vec_dot(floor->normal, contact->normal) > NEARLY_ALIGNED) return of_contact <= of_floor;
    return floor->separation <= contact->separation;
}

/* A body's floors are sought among this many of its ground contacts, the deepest ones, which keeps
 * the cost linear for a body that covers very many. */
enum { MAX_FLOORS = 8 };

static uint32_t deepest_floors(const pila_graph *graph, uint32_t id,
                               ground_contact floors[MAX_FLOORS]) {
    uint32_t count = 0;
    ground_contact contact;
    for (pila_edge edge = pila_edges_of(&graph->constraints, id);
         next_ground_contact(graph, &edge, &contact);) {
        uint32_t place = count;
        for (; place > 0 && contact.separation < floors[place - 1].separation; place--)
            if (place < MAX_FLOORS) floors[place] = floors[place - 1];
        if (place < MAX_FLOORS) floors[place] = contact;
        count = min_u32(count + 1, MAX_FLOORS);
    }
    return count;
}

/* A contact is turned only once, or its neighbour in the same row of tiles could turn it back. */
static void smooth_contact(pila_world *world, ground_contact *contact, const ground_contact *floors,
                           uint32_t count, float radius) {
    bool turned = false;
    for (const ground_contact *floor = floors; floor < floors + count && !is_muted(contact);
         floor++) {
        bool aligned = vec_dot(floor->normal, contact->normal) > NEARLY_ALIGNED;
        if (aligned && (turned || same_normal(floor->normal, contact->normal))) continue;
        if (is_muted(floor) || !hides(world, floor, contact)) continue;
        if (aligned)
            turn_contact(contact, floor->normal, radius);
        else
            mute_contact(&world->state.graph, contact);
        turned = true;
    }
}

static bool is_floor(const ground_contact *contact, const ground_contact floors[MAX_FLOORS]) {
    bool found = false;
    for (int i = 0; i < MAX_FLOORS; i++) found |= floors[i].constraint == contact->constraint;
    return found;
}

/* Most bodies on a seam have one normal throughout. */
static bool normals_differ(const pila_graph *graph, uint32_t id) {
    pila_edge edge = pila_edges_of(&graph->constraints, id);
    ground_contact first, contact;
    if (!next_ground_contact(graph, &edge, &first)) return false;
    while (next_ground_contact(graph, &edge, &contact))
        if (!same_normal(contact.normal, first.normal)) return true;
    return false;
}

/* The deepest go first, so that none takes the normal of a contact that is itself to be turned. */
static void smooth_body(pila_world *world, uint32_t id) {
    const pila_graph *graph = &world->state.graph;
    if (!normals_differ(graph, id)) return;
    float radius = collider_of(world, id)->transform.shape.radius;
    ground_contact floors[MAX_FLOORS], contact;
    uint32_t count = deepest_floors(graph, id, floors);
    for (uint32_t i = 0; i < count; i++) smooth_contact(world, &floors[i], floors, count, radius);
    if (count < MAX_FLOORS) return;
    for (pila_edge edge = pila_edges_of(&graph->constraints, id);
         next_ground_contact(graph, &edge, &contact);)
        if (!is_floor(&contact, floors)) smooth_contact(world, &contact, floors, count, radius);
}

/* Lists the bodies that have one of these constraints with the ground, and another beside it. */
static void list_bodies_on_seams(pila_graph *graph, const pila_indices *constraints) {
    for (uint32_t i = 0; i < constraints->count; i++) {
        const pila_constraint *constraint = pila_graph_constraint(graph, constraints->at[i]);
        if (!constraint->ground) continue;
        pila_node *node = pila_graph_node(graph, constraint->link.bodies[1]);
        if (node->visited ||
            (node->hub == NONE && node->colours >> FIRST_GROUND_COLOUR ==
                                      pila_colour_bit(constraint->colour) >> FIRST_GROUND_COLOUR))
            continue;
        node->visited = true;
        pila_indices_push(&graph->found, constraint->link.bodies[1]);
    }
}

void PILA_N(smooth_seams)(pila_world *world) {
    pila_graph *graph = &world->state.graph;
    graph->found.count = 0;
    list_bodies_on_seams(graph, &world->scratch.begun);
    list_bodies_on_seams(graph, &world->state.pairs.stale.items);
    for (uint32_t i = 0; i < graph->found.count; i++) {
        pila_graph_node(graph, graph->found.at[i])->visited = false;
        smooth_body(world, graph->found.at[i]);
    }
}

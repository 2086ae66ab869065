/* Seams. A body that slides over flush ground bodies finds the side of the next one in its way.
 *
 * A contact's normal gives a plane that its ground body lies behind. If another ground body lies
 * wholly behind that plane too, the moving body can reach it only along that normal. So that other
 * contact is turned to the normal if it is close to it, and otherwise is muted for the step. */
#include "world/stages.h"

/* Ground bodies this nearly level, in metres, are flush. */
#define FLUSH_DISTANCE 1e-3f

/* The cosine of about 11 degrees. */
#define NEARLY_ALIGNED 0.98f

static float extent_along(const body_transform *transform, vec direction) {
    return vec_dot(transform->shape.half,
                   vec_abs(into_basis(basis_of(transform->rotation), direction))) +
           transform->shape.radius;
}

static vec normal_of(const pila_world *world, const pila_edge *edge) {
    return manifold_of(world, edge->index)->geometry.normal;
}

/* How far one ground body stands out from the plane of another's contact. */
static float overhang(const pila_world *world, const pila_edge *body, const pila_edge *floor) {
    const body_transform *ground = &collider_of(world, body->other)->transform,
                         *front = &collider_of(world, floor->other)->transform;
    vec normal = normal_of(world, floor);
    return vec_dot(offset_between(front, ground), normal) + extent_along(ground, normal) -
           extent_along(front, normal);
}

static float separation_of(const pila_world *world, const pila_edge *edge) {
    return min_of_points(manifold_of(world, edge->index)->cached.separations);
}

static void turn_contact(manifold *contact, vec normal, float radius) {
    manifold_geometry *old = &contact->geometry;
    frame from = frame_of(old->normal), to = frame_of(normal);
    vec rolled = vec_scale(vec_sub(old->normal, normal), radius);
    for (int i = 0; i < POINTS; i++)
        old->arms[i] = arm_of_offset(&to, offset_of_arm(&from, old->arms[i]));
    contact->cached.friction =
        friction_of_wrench(&to, wrench_of_friction(&from, contact->cached.friction));
    old->normal = normal;
    old->anchor_a = vec_add(old->anchor_a, rolled);
    old->anchor_b = vec_add(old->anchor_b, rolled);
}

static void mute_contact(pila_world *world, const pila_edge *edge) {
    cached_impulses *muted = &manifold_of(world, edge->index)->cached;
    *muted = (cached_impulses){0};
    for (int i = 0; i < POINTS; i++) muted->separations[i] = FAR_APART;
    float *budget = pila_pair_budget(&world->state.graph, edge->pair);
    if (budget) *budget = 0;
}

static bool is_live_ground(const pila_world *world, const pila_edge *edge) {
    return edge->pair->flags & PAIR_CONTACT && pila_colour_is_ground(edge->pair->colour) &&
           point_in_use(separation_of(world, edge));
}

/* Where each lies behind the other's plane, the deeper contact is the true one. Right over a seam
 * only rounding would tell them apart, so there it is the one whose plane fits both bodies better.
 */
static bool hides(const pila_world *world, const pila_edge *floor, const pila_edge *edge) {
    float level = FLUSH_DISTANCE * world->metre, of_edge = overhang(world, edge, floor);
    if (of_edge > level) return false;
    float of_floor = overhang(world, floor, edge);
    if (of_floor > level) return true;
    if (vec_dot(normal_of(world, floor), normal_of(world, edge)) > NEARLY_ALIGNED)
        return of_edge <= of_floor;
    return separation_of(world, floor) <= separation_of(world, edge);
}

/* A body's floors are sought among this many of its ground contacts, the deepest ones, which keeps
 * the cost linear for a body that covers very many. */
enum { MAX_FLOORS = 8 };

static uint32_t deepest_floors(const pila_world *world, uint32_t id, pila_edge floors[MAX_FLOORS]) {
    const pila_graph *graph = &world->state.graph;
    uint32_t count = 0;
    for (pila_edge edge = pila_edges_of(graph, id); pila_edges_next(graph, &edge);) {
        if (!is_live_ground(world, &edge)) continue;
        uint32_t place = count;
        for (; place > 0 && separation_of(world, &edge) < separation_of(world, &floors[place - 1]);
             place--)
            if (place < MAX_FLOORS) floors[place] = floors[place - 1];
        if (place < MAX_FLOORS) floors[place] = edge;
        count = min_u32(count + 1, MAX_FLOORS);
    }
    return count;
}

/* A contact is turned only once, or its neighbour in the same row of tiles could turn it back. */
static void smooth_contact(pila_world *world, const pila_edge *edge, const pila_edge *floors,
                           uint32_t count, float radius) {
    bool turned = false;
    for (uint32_t i = 0; i < count && is_live_ground(world, edge); i++) {
        vec normal = normal_of(world, &floors[i]), own = normal_of(world, edge);
        if (vec_length_squared(vec_sub(normal, own)) == 0) continue;
        if (!is_live_ground(world, &floors[i]) || !hides(world, &floors[i], edge)) continue;
        if (vec_dot(normal, own) <= NEARLY_ALIGNED) {
            mute_contact(world, edge);
        } else if (!turned) {
            turn_contact(manifold_of(world, edge->index), normal, radius);
            turned = true;
        }
    }
}

/* The deepest go first, so that none takes the normal of a contact that is itself to be turned. */
static void smooth_body(pila_world *world, uint32_t id) {
    const pila_graph *graph = &world->state.graph;
    float radius = collider_of(world, id)->transform.shape.radius;
    pila_edge floors[MAX_FLOORS];
    uint32_t count = deepest_floors(world, id, floors);
    for (uint32_t i = 0; i < count; i++) smooth_contact(world, &floors[i], floors, count, radius);
    if (count < MAX_FLOORS) return;
    for (pila_edge edge = pila_edges_of(graph, id); pila_edges_next(graph, &edge);)
        smooth_contact(world, &edge, floors, count, radius);
}

static void note_fresh_contact(pila_graph *graph, uint32_t index) {
    const pila_pair *pair = &graph->pairs.at[index];
    if (!(pair->flags & PAIR_CONTACT) || !pila_colour_is_ground(pair->colour)) return;
    pila_node *node = pila_graph_node(graph, pair->bodies[1]);
    uint32_t others =
        node->colours >> FIRST_GROUND_COLOUR & ~(1u << (pair->colour - FIRST_GROUND_COLOUR));
    if (!others || pila_node_has(node, BODY_VISITED)) return;
    pila_node_set(node, BODY_VISITED, true);
    graph->found.at[graph->found.count++] = pair->bodies[1];
}

void PILA_N(smooth_seams)(pila_world *world) {
    pila_graph *graph = &world->state.graph;
    const pila_keyed_list *begun = &world->scratch.keyed;
    graph->found.count = 0;
    for (uint32_t i = 0; i < begun->count; i++) note_fresh_contact(graph, begun->at[i].value);
    for (uint32_t i = 0; i < graph->stale.items.count; i++)
        note_fresh_contact(graph, graph->stale.items.at[i]);
    for (uint32_t i = 0; i < graph->found.count; i++) {
        pila_node_set(pila_graph_node(graph, graph->found.at[i]), BODY_VISITED, false);
        smooth_body(world, graph->found.at[i]);
    }
}

/* Which edges of a mesh can be hit. Vertices at the same position are welded, and an edge that just
 * two triangles then share is flat, concave or convex. Any other is open. It may only seem so, as
 * at a T-junction, which collide/ghost_contacts.c finds out when something comes by. */
#include "base/sort.h"
#include "surfaces/soup.h"

enum { AHEAD = 16 }; /* the sorted keys lead all over the mesh, so it is prefetched */

typedef struct edge_search {
    const soup *from;
    pila_keyed *keyed, *spare;
    vec *normals;     /* by triangle */
    uint32_t *welded; /* by vertex: the first that has its position */
    bool *on_rim;     /* by welded vertex */
    uint16_t *flags;
} edge_search;

static pila_keyed key_of_vertex(vec vertex, uint32_t index) {
    uint32_t bits[AXES];
    uint64_t hash = 0;
    memcpy(bits, &vertex, sizeof bits);
    for (int axis = 0; axis < AXES; axis++) {
        hash = (hash + bits[axis]) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 29;
    }
    return (pila_keyed){(uint32_t)(hash >> 40), (uint32_t)hash, index};
}

static bool same_key(pila_keyed a, pila_keyed b) {
    return a.major == b.major && a.minor == b.minor;
}

/* Two positions with one hash could at worst be left unwelded. */
static void weld(const edge_search *search) {
    const soup *from = search->from;
    pila_keyed *keyed = search->keyed;
    for (uint32_t i = 0; i < from->vertex_count; i++)
        keyed[i] = key_of_vertex(soup_vertex(from, i), i);
    pila_sort(keyed, search->spare, from->vertex_count);
    for (uint32_t i = 0, first = 0; i < from->vertex_count; i++) {
        if (!same_key(keyed[i], keyed[first])) first = i;
        uint32_t later = keyed[min_u32(i + AHEAD, from->vertex_count - 1)].value;
        prefetch(soup_address(from, later));
        prefetch(&search->welded[later]);
        bool same = i != first &&
                    vec_max_component(vec_abs(vec_sub(soup_vertex(from, keyed[i].value),
                                                      soup_vertex(from, keyed[first].value)))) == 0;
        search->welded[keyed[i].value] = keyed[same ? first : i].value;
    }
}

static uint32_t welded_corner(const edge_search *search, uint32_t face, int corner) {
    return search->welded[soup_index(search->from, face, corner)];
}

/* An edge of one triangle, as the value of a key. Two neighbours run along theirs in opposite ways.
 */
enum { EDGE_BITS = 3, RUNS_BACK = 4, FACE_SHIFT = 3 };

static pila_keyed key_of_edge(const edge_search *search, uint32_t face, int edge) {
    uint32_t start = welded_corner(search, face, edge),
             end = welded_corner(search, face, edge_end(edge));
    bool back = AXES == 3 ? end < start : edge == 1;
    return (pila_keyed){min_u32(start, end), max_u32(start, end),
                        face << FACE_SHIFT | (back ? RUNS_BACK : 0) | (uint32_t)edge};
}

static void flag_edge(const edge_search *search, pila_keyed edge, unsigned flags) {
    search->flags[edge.value >> FACE_SHIFT] |= (uint16_t)(flags << (edge.value & EDGE_BITS));
}

static void mark_rim(const edge_search *search, pila_keyed edge) {
    search->on_rim[edge.major] = search->on_rim[edge.minor] = true;
}

/* False if the two do not continue each other: they face opposite ways, or are folded flat. */
static bool join_edges(const edge_search *search, pila_keyed own, pila_keyed other) {
    if (!((own.value ^ other.value) & RUNS_BACK)) return false;
    vec normal = search->normals[own.value >> FACE_SHIFT],
        next = search->normals[other.value >> FACE_SHIFT];
#if AXES == 3
    vec along = vec_sub(soup_vertex(search->from, own.minor), soup_vertex(search->from, own.major));
    float turn = vec_dot(cross(normal, next), along) * reciprocal_above(vec_length(along), 1e-18f);
#else
    float turn = cross(normal, next);
#endif
    float cosine = vec_dot(normal, next), sine = own.value & RUNS_BACK ? -turn : turn;
    if (cosine < -0.999f) return false;
    if (real_abs(sine) <= FLAT_BEND) return true;

    unsigned bend = sine > 0 ? EDGE_CONVEX : EDGE_CONCAVE;
    bool collides = sine > 0 || search->from->two_sided;
    flag_edge(search, own, collides ? bend | EDGE_COLLIDES : bend);
    flag_edge(search, other, bend);
    if (collides && cosine < SHARP_BEND) mark_rim(search, own);
    return true;
}

static void prefetch_edge(const edge_search *search, pila_keyed edge) {
    prefetch(&search->normals[edge.value >> FACE_SHIFT]);
    prefetch(&search->flags[edge.value >> FACE_SHIFT]);
    prefetch(soup_address(search->from, edge.minor));
}

static void flag_triangles(const edge_search *search, const tree_item *items, uint32_t count) {
    pila_keyed *edges = search->keyed;
    uint32_t edge_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        triangle face = triangle_at_unit_size(soup_triangle(search->from, items[i].index));
        search->normals[items[i].index] = vec_normalised(triangle_area(&face));
        for (int edge = 0; edge < AXES; edge++)
            edges[edge_count++] = key_of_edge(search, items[i].index, edge);
    }
    pila_sort(edges, search->spare, edge_count);

    for (uint32_t first = 0, end = 0; first < edge_count; first = end) {
        while (end < edge_count && same_key(edges[end], edges[first])) end++;
        for (uint32_t i = first; i < end && i + AHEAD < edge_count; i++)
            prefetch_edge(search, edges[i + AHEAD]);
        if (end - first == 2 && join_edges(search, edges[first], edges[first + 1])) continue;
        for (uint32_t i = first; i < end; i++) flag_edge(search, edges[i], EDGE_COLLIDES);
        mark_rim(search, edges[first]);
    }
    for (uint32_t i = 0; i < count; i++)
        for (int corner = 0; corner < AXES; corner++)
            if (search->on_rim[welded_corner(search, items[i].index, corner)])
                search->flags[items[i].index] |= TRIANGLE_AT_RIM;
}

bool PILA_N(find_edges)(pila_memory *memory, const soup *from, const tree_item *items,
                        uint32_t count, uint16_t *flags) {
    size_t keys = max_u32(AXES * count, from->vertex_count);
    uint64_t bytes = 2 * (uint64_t)keys * sizeof(pila_keyed) +
                     (uint64_t)from->triangle_count * sizeof(vec) +
                     (uint64_t)from->vertex_count * (sizeof(uint32_t) + sizeof(bool));
    pila_keyed *room = bytes < SIZE_MAX / 2 ? pila_allocate(memory, (size_t)bytes) : NULL;
    if (!room) return false;
    edge_search search = {from, room, room + keys, (vec *)(room + 2 * keys), .flags = flags};
    search.welded = (uint32_t *)(search.normals + from->triangle_count);
    search.on_rim =
        memset(search.welded + from->vertex_count, 0, from->vertex_count * sizeof(bool));
    weld(&search);
    flag_triangles(&search, items, count);
    pila_release(memory, room, (size_t)bytes);
    return true;
}

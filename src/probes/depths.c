/* The depth and the normal of an overlap. */
#include "collide/near_parts.h"
#include "probes/distances.h"
#include "world/handles.h"
#include "world/riders.h"

typedef struct depth_search {
    const pila_world *world;
    uint32_t id;
    solid body;
    standing_piece probe;
    pila_ordered *overlaps;
} depth_search;

static void add_overlap(const depth_search *search, uint32_t part, piece_contact contact) {
    PILA_N(overlap) overlap = {pila_handle_of(search->world, search->id), vec_out(contact.point),
                               vec_out(contact.normal), 0 - contact.separation,
                               public_part(&search->body, part)};
    if (contact.separation <= 0) pila_ordered_add(search->overlaps, &overlap, sizeof overlap);
}

static bool try_part(void *context, uint32_t of_body, uint32_t of_probe) {
    const depth_search *search = context;
    standing_piece own = standing(&search->body, of_body);
    (void)of_probe;
    add_overlap(search, of_body,
                PILA_N(contact_between)(&own, &search->probe, search->world->metre));
    return true;
}

/* As a body would be collided. Patches come deepest first, and a triangle gives only its first. */
static void try_surface(const depth_search *search) {
    rider_context context = rider_context_of(search->world);
    rider own;
    patch patches[MAX_PATCHES];
    PILA_N(rider_begin)(&own, &context, search->id, NONE, &search->probe);
    PILA_N(rider_search)(&own);
    PILA_N(riders_finish)(&own, 1);
    for (uint32_t i = 0, count = PILA_N(rider_patches)(&own, patches); i < count; i++) {
        const rider_point *point = patches[i].points;
        uint32_t first = 0;
        while (patches[first].points->place != point->place) first++;
        vec offset = vec_sub_scaled(point->core, patches[i].normal,
                                    own.shape.box.radius + point->separation);
        offset = vec_add(own.frame.remainder, from_basis(own.ground_axes, offset));
        if (first == i)
            add_overlap(search, point->place,
                        (piece_contact){point->separation, vec_add(own.frame.position, offset),
                                        from_basis(own.ground_axes, patches[i].normal)});
    }
}

void PILA_N(list_depths)(const pila_world *world, const solid *probe, uint32_t id,
                         pila_ordered *overlaps) {
    depth_search search = {world, id, solid_of(&world->state.graph.store, id), standing(probe, 0),
                           overlaps};
    if (surface_of(&search.body))
        try_surface(&search);
    else
        PILA_N(visit_near_parts)(&search.body, probe, 0, vec_zero(), try_part, &search);
}

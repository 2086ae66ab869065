/* The sections of a saved world. Each has a file, in which its writer and its reader stand side by
 * side. All of them are compiled for each dimension.
 *
 * A save writes only what equal worlds share: nothing of rows, tiles, trees or the indices of
 * pairs. A load trusts nothing. It makes the world with the functions that calls and steps use,
 * after the same checks, so whatever is derived is right by construction. */
#ifndef PILA_SAVE_SECTIONS_H
#define PILA_SAVE_SECTIONS_H

#include "calls/build.h"
#include "save/envelope.h"

/* No body gets this far, in the world's units: at the greatest speed it would take months. */
#define MAX_SAVED_COORDINATE 1e15f

typedef PILA_ARRAY(const public_geometry *) geometry_list;

/* A save goes over the world twice, to count its bytes and then to write them. Pairs, constraints
 * and manifolds are many and are not packed, so the first pass need not visit them. */
typedef struct saving {
    world_call on;
    pila_writer out;
    pila_memory memory;
    geometry_list geometry;                  /* each once, and a hull before its compounds */
    pila_indices geometry_table;             /* a hash table of their numbers, which count from 1 */
    PILA_ARRAY(uint8_t) body_flags;          /* by id, as the first pass found them */
    pila_indices joints, pairs, constraints; /* in the order of pila_edges_order */
    pila_indices pair_numbers, manifold_numbers; /* by index: the place among those saved */
} saving;

typedef struct loading {
    world_call on;
    pila_reader in;
    pila_memory memory;
    geometry_list geometry; /* each with a reference */
    /* By id: each body's frame here, within the frame that it was saved in. Empty unless some
     * differ, as they may when another version saved them. */
    PILA_ARRAY(pose) reframings;
    uint32_t generation; /* that handles are given, less one */
} loading;

/* Loops name their item in messages. */
INLINE void name_item(loading *load, const char *list, size_t item) {
    load->on.call.list = list;
    load->on.call.item = item;
}

INLINE bool load_memory(loading *load, bool allocated) {
    if (!allocated) load->on.call.list = NULL;
    return pila_check_memory(&load->on.call, allocated);
}

INLINE bool is_loaded_body(const loading *load, uint32_t id) {
    return id < graph_of(&load->on)->store.infos.count && pila_world_is_live(load->on.world, id);
}

/* Bodies are visited in order of ids, and their rows lie in another. This asks for some columns of
 * one that is soon to come. */
INLINE void prefetch_ahead(const pila_world *world, uint32_t id, size_t first, size_t end) {
    const pila_store *store = &world->state.graph.store;
    id += EDITS_AHEAD / 2;
    if (id >= store->infos.count || !pila_world_is_live(world, id)) return;
    const float *column = column_of(world, id, 0);
    for (size_t at = first * store->lanes; at < end * store->lanes;
         at += CACHE_LINE / sizeof *column)
        prefetch(column + at);
}

/* False for a NaN too. */
INLINE bool floats_within(const void *floats, size_t count, float limit) {
    uint32_t within = 0;
    for (size_t i = 0; i < count; i++) within += fabsf(((const float *)floats)[i]) <= limit;
    return within == count;
}

INLINE bool is_unit(rotor rotation) { return fabsf(rotor_dot(rotation, rotation) - 1) < 1e-3f; }

INLINE bool is_sound_pose(pose at, float reach) {
    return floats_within(&at.position, AXES, reach) && is_unit(at.rotation);
}

/* ---- geometry.c ---- */

typedef struct saved_shape {
    uint32_t kind;
    uint32_t geometry; /* its number, or 0 */
    float size[3];
} saved_shape;

bool PILA_N(plan_geometry)(saving *save);
saved_shape PILA_N(save_shape)(const saving *save, PILA_N(shape) shape);
bool PILA_N(load_shape)(loading *load, const saved_shape *saved, PILA_N(shape) *shape);
void PILA_N(save_geometry)(saving *save);
bool PILA_N(load_geometry)(loading *load);

/* ---- surfaces.c ---- */

void PILA_N(save_surface)(pila_writer *out, const pila_surface *surface);
public_geometry *PILA_N(load_surface)(loading *load, uint32_t kind);

/* ---- bodies.c, joints.c and events.c ---- */

void PILA_N(save_bodies)(saving *save);
bool PILA_N(load_bodies)(loading *load);
void PILA_N(save_joints)(saving *save);
bool PILA_N(load_joints)(loading *load);
void PILA_N(save_events)(saving *save);
bool PILA_N(load_events)(loading *load);

/* ---- cache.c: all that only this version's step understands ---- */

void PILA_N(save_cache)(saving *save);

/* If the cache is of another version, the bodies start as new ones do, and `touches` is read. */
bool PILA_N(load_cache)(loading *load, const pila_reader *touches);

/* ---- pairs.c and constraints.c: parts of the cache, but for the touches ---- */

void PILA_N(save_touches)(saving *save);
bool PILA_N(load_touches)(loading *load);
void PILA_N(save_pairs)(saving *save);
bool PILA_N(load_pairs)(loading *load);

void PILA_N(save_constraints)(saving *save);
bool PILA_N(load_constraints)(loading *load);

#endif

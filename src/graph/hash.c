/* Hashing bodies. */
#include "graph/hash.h"

/* Each round is a bijection, so a change of any one word changes the hash. */
static uint64_t hash_word(uint64_t hash, uint32_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 29;
}

uint64_t pila_body_hash(const pila_graph *graph, uint32_t id) {
    const float *floats = pila_array_item(&graph->store.colliders.raw, id);
    uint64_t hash = hash_word(PILA_COOKIE, 2 * id);
    for (uint32_t i = 0, word; i < graph->motion_floats; i++) {
        memcpy(&word, floats + i, sizeof word);
        hash = hash_word(hash, word);
    }
    return hash;
}

static uint64_t hash_if_awake(const pila_graph *graph, uint32_t id) {
    if (!pila_info_has(pila_graph_info(graph, id), BODY_AWAKE)) return 0;
    return hash_word(hash_word(PILA_COOKIE, 2 * id + 1), 0);
}

uint64_t pila_graph_hash(const pila_graph *graph) {
    uint64_t hash = PILA_COOKIE ^ graph->still_hash;
    for (uint32_t tile = KINEMATIC_TILE, row; tile < graph->tiles.count; tile++) {
        for (pila_block_list rest = graph->tiles.at[tile].rows;
             pila_block_list_walk(&graph->store.blocks, &rest, &row);) {
            uint32_t id = graph->store.row_ids.at[row];
            hash ^= pila_body_hash(graph, id) ^ hash_if_awake(graph, id);
        }
    }
    /* A body that was woken since the last step has not yet left the still tile. */
    for (uint32_t i = 0; i < graph->pending.count; i++)
        if (pila_graph_node(graph, graph->pending.at[i])->tile == STILL_TILE)
            hash ^= hash_if_awake(graph, graph->pending.at[i]);
    return hash;
}

/* Checks that every body and constraint lies once in the tile where it belongs. */
#include "graph/colours.h"
#include "validate/checks.h"

static const char *validate_rows(const pila_graph *graph, uint32_t tile) {
    const pila_store *store = &graph->store;
    uint32_t row, copies = 0;
    for (pila_block_list rest = graph->tiles.at[tile].rows;
         pila_block_list_walk(&store->blocks, &rest, &row);) {
        uint32_t id = store->row_ids.at[row];
        const pila_body_info *info = pila_graph_info(graph, id);
        const pila_node *node = pila_graph_node(graph, id);
        REQUIRE(info->row == row && store->locals.at[id] == rest.count);
        REQUIRE(node->tile == tile && node->planned_tile == tile && !node->visited);
        copies += pila_node_copies(graph, node);
        REQUIRE(tile < FIRST_SOLVED_TILE || graph->tiles.at[tile].has_loans ||
                *pila_store_column(store, row, COLUMN_LOAN) == 0);
        if (node->pending) continue;
        REQUIRE(pila_info_has(info, BODY_AWAKE) == (tile != STILL_TILE));
        REQUIRE(tile == STILL_TILE || pila_info_is_dynamic(info) == (tile != KINEMATIC_TILE));
    }
    REQUIRE(copies == graph->tiles.at[tile].copies);
    return NULL;
}

static const char *validate_list(const pila_graph *graph, uint32_t tile, uint32_t list) {
    uint32_t place;
    for (pila_block_list rest = graph->tiles.at[tile].lists[list];
         pila_block_list_walk(&graph->bundle_pool, &rest, &place);) {
        const pila_constraint *constraint =
            pila_graph_constraint(graph, graph->bundles.at[place / BLOCK].items[place % BLOCK]);
        REQUIRE(constraint->place == place);
        REQUIRE(pila_list_index(constraint->colour, constraint->row_class) == list);
        REQUIRE(pila_graph_node(graph, constraint->link.bodies[1])->tile == tile);
    }
    return NULL;
}

static uint32_t blocks_in_use(const pila_block_pool *pool) {
    return pool->next.count - pool->free_count;
}

const char *PILA_N(validate_tiles)(const pila_world *world) {
    const pila_graph *graph = &world->state.graph;
    uint32_t bodies = 0, constraints = 0, blocks = 0, bundles = 0;
    for (uint32_t index = 0; index < graph->tiles.count; index++) {
        const pila_tile *tile = &graph->tiles.at[index];
        uint32_t count = 0;
        REQUIRE_VALID(validate_rows(graph, index));
        for (uint32_t list = 0; list < LISTS; list++) {
            REQUIRE_VALID(validate_list(graph, index, list));
            count += tile->lists[list].count;
            bundles += blocks_for(tile->lists[list].count);
            REQUIRE(!tile->lists[list].count || tile->colours & pila_colour_bit(list % COLOURS));
        }
        REQUIRE(count == tile->constraint_count && !tile->has_requests);
        REQUIRE(tile->in_use || tile->rows.count == 0);
        bodies += tile->rows.count;
        constraints += count;
        blocks += blocks_for(tile->rows.count);
    }
    REQUIRE(bodies == graph->store.count && blocks == blocks_in_use(&graph->store.blocks));
    REQUIRE(constraints == graph->constraints.count);
    REQUIRE(bundles == blocks_in_use(&graph->bundle_pool));
    return NULL;
}

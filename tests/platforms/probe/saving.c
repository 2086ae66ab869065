/* A world is saved, loaded under other conditions, and stepped beside the original. Every platform
 * must write the same bytes, so each also loads those of all the others. */
#include "probe.h"

#include <stdlib.h>

enum { STEPS = 3 };

#define CARRY_ON(name, prefix)                                                                     \
    uint64_t name(prefix##_world *world) {                                                         \
        size_t size;                                                                               \
        prefix##_world_save(world, NULL, 0, &size);                                                \
        void *bytes = allocate(size / 4 + 1, 4);                                                   \
        require(prefix##_world_save(world, bytes, size, &size));                                   \
        prefix##_world_def def = prefix##_world_def_default();                                     \
        prefix##_world *loaded;                                                                    \
        require(prefix##_world_load(&def, bytes, size, &loaded));                                  \
        uint64_t hashes[2];                                                                        \
        for (int step = 0; step < STEPS; step++) {                                                 \
            require(prefix##_world_step(world));                                                   \
            require(prefix##_world_step(loaded));                                                  \
        }                                                                                          \
        require(prefix##_world_get_hash(world, &hashes[0]));                                       \
        require(prefix##_world_get_hash(loaded, &hashes[1]));                                      \
        prefix##_world_destroy(loaded);                                                            \
        return judge(hashes, bytes, size);                                                         \
    }

static uint64_t judge(const uint64_t hashes[2], void *bytes, size_t size) {
    if (hashes[0] != hashes[1]) stop("a loaded world went its own way");
    uint64_t all = digest(hashes[0], bytes, (size + 3) / 4 * 4);
    free(bytes);
    return all;
}

CARRY_ON(save_and_go_on_2d, pila2)
CARRY_ON(save_and_go_on_3d, pila3)

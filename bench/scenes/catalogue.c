/* The built-in scenes, by name. */
#include "scenes/builders.h"

#include <string.h>

/* The largest sizes keep each scene within Pila's limits on bodies and on the size of a box. */
const scene_recipe scene_recipes[] = {
    {"stack", "a column of N unit cubes", 2, 10000, 29, scene_build_stack},
    {"pyramid", "unit cubes, one deep, on a base of N", 100, 5000, 200, scene_build_pyramid},
    {"pyramids", "N x N pyramids of base 10", 14, 500, 100, scene_build_pyramids},
    {"city", "N x N pyramids of base 10", 43, 500, 30, scene_build_pyramids},
    {"million", "N x N pyramids of base 10", 135, 500, 10, scene_build_pyramids},
    {"pile", "N cubes dropped into a bin", 10000, 10000000, 300, scene_build_pile},
    {"balls", "N spheres dropped into a bin", 10000, 10000000, 300, scene_build_balls},
    {"mixed", "N cubes, spheres and capsules, likewise", 10000, 10000000, 300, scene_build_mixed},
    {"bricks", "N oblong bricks, likewise", 10000, 10000000, 300, scene_build_bricks},
    {"stirred", "a pile of N cubes, and a turning paddle", 10000, 10000000, 300,
     scene_build_stirred},
    {"rocks", "N convex hulls of 16 kinds, dropped into a bin", 10000, 10000000, 300,
     scene_build_rocks},
    {"tables", "N compounds of a top and its legs, likewise", 4000, 4000000, 300,
     scene_build_tables},
    {"boulders", "N large hulls of 40 corners (2D: 24), dropped into a bin", 2000, 1000000, 300,
     scene_build_boulders},
    {"drum", "N bodies of every convex shape, in a turning drum of hulls", 3000, 100000, 300,
     scene_build_drum},
    {"terrain", "N cubes, balls, capsules and rocks, dropped on a mesh of hills", 10000, 400000,
     300, scene_build_terrain},
    {"hills", "a mesh of N x N cells (2D: a chain of 32 N) with 16 bodies, for rays", 256, 4096,
     100, scene_build_hills},
    {"ladders", "N long compounds, dropped on a fine mesh of hills", 600, 10000, 300,
     scene_build_ladders},
    {"wall", "a brick wall N long, knocked down by heavy balls", 250, 5000, 300, scene_build_wall},
    {"field", "100 cubes tumbling beside N static posts", 1000000, 10000000, 100,
     scene_build_field},
    {"rubble", "N oblong boxes of very mixed sizes, dropped into a bin", 6000, 10000000, 400,
     scene_build_rubble},
    {"blast", "a floating block of N cubes, struck by a large heavy one", 10000, 10000000, 150,
     scene_build_blast},
    {"net", "N x N balls that are jointed to their neighbours, and swing", 100, 2000, 200,
     scene_build_net},
    {"ragdolls", "N figures of 11 capsules, dropped into a bin", 1000, 1000000, 300,
     scene_build_ragdolls},
    {"crowd", "N such figures, each of which drops in, and is gone after 2.5 s", 1200, 1000000, 300,
     scene_build_crowd},
    {"carts", "N carts with a motor in each wheel, that jostle in a bin", 1000, 100000, 300,
     scene_build_carts},
    {"chains", "N light chains of 20 links, each swinging a heavy ball", 100, 4000, 200,
     scene_build_chains},
    {"untidy", "up to N bodies of every kind, as --seed picks them", 4000, 20000, 300,
     scene_build_untidy},
    {0}};

const scene_recipe *scene_find(const char *name) {
    for (const scene_recipe *recipe = scene_recipes; recipe->name; recipe++)
        if (strcmp(recipe->name, name) == 0) return recipe;
    return NULL;
}

bool scene_build(scene *scene, const scene_recipe *recipe, int dimension, size_t size) {
    return scene_build_seeded(scene, recipe, dimension, size, SCENE_STANDARD_SEED);
}

bool scene_build_seeded(scene *scene, const scene_recipe *recipe, int dimension, size_t size,
                        uint64_t seed) {
    *scene = scene_empty(dimension);
    scene->seed = seed;
    scene->steps = recipe->steps;
    recipe->build(scene, size);
    if (!scene->out_of_memory) return true;
    scene_free(scene);
    return false;
}

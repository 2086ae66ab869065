/* The trial of geometry.c for one dimension. It undefines the macros that choose that. */
static PILA(geometry) *LOCAL(make_hull)(uint32_t seed, size_t count, float radius) {
    POINT points[CLOUD];
    for (size_t i = 0; i < count; i++) {
        float x = next_number(&seed), y = next_number(&seed), z = next_number(&seed);
        points[i] = VEC(x + 0.125f, y, z);
    }
    PILA(hull_def) def = PILA(hull_def_default)();
    def.points = points;
    def.count = count;
    def.radius = radius;
    PILA(geometry) *hull;
    require(PILA(hull_create)(&def, &hull));
    return hull;
}

/* A row along x, whose second part is denser and has its own material. */
static PILA(geometry) *LOCAL(make_row)(const PILA(shape) *shapes, size_t count, float pitch) {
    PILA(part) parts[DECK_PARTS];
    for (size_t i = 0; i < count; i++) {
        parts[i] = PILA(part_default)();
        parts[i].shape = shapes[i];
        parts[i].position.x = pitch * (float)i;
        parts[i].relative_density = i == 1 ? 3 : 1;
        parts[i].material_given = i == 1;
        parts[i].restitution = 0.5f;
    }
    PILA(compound_def) def = PILA(compound_def_default)();
    def.parts = parts;
    def.count = count;
    PILA(geometry) *row;
    require(PILA(compound_create)(&def, &row));
    return row;
}

static void LOCAL(fill_world)(PILA(world) *world, size_t count) {
    PILA(geometry) *rock = LOCAL(make_hull)(1, CLOUD, 0), *pebble = LOCAL(make_hull)(2, 9, 0.0625f);
    PILA(shape) shapes[] = {
        PILA(shape_of)(pebble, 0.75f), DRUM, BALL, PILA(shape_of)(rock, 0.5f), {0}};
    PILA(geometry) *lump = LOCAL(make_row)(shapes, 3, 0.25f);
    PILA(geometry) *deck =
        LOCAL(make_row)((PILA(shape)[]){SLAB, SLAB, SLAB, SLAB, SLAB, SLAB}, DECK_PARTS, 1);
    shapes[4] = PILA(shape_of)(lump, 1);
    pila_body body;
    PILA(body_def) def = PILA(body_def_default)();
    def.type = PILA_BODY_STATIC;
    def.shape = PILA(shape_of)(deck, 1);
    def.surface_velocity.x = 0.5f;
    require(PILA(body_create)(world, &def, &body));
    uint32_t seed = 3;
    for (size_t i = 0; i < count; i++) {
        size_t layer = i / 4;
        def = PILA(body_def_default)();
        def.shape = shapes[i % 5];
        def.position = VEC((float)(1 + i % 4), 0.75f * (float)(1 + layer), next_number(&seed));
        def.linear_velocity.y = i == 3 ? -40.0f : -2.0f;
        def.rolling_resistance = i % 2 ? 0.25f : 0;
        def.family = i % 7 == 0;
        def.centre_given = i % 6 == 5;
        def.centre_of_mass.y = 0.0625f;
        require(PILA(body_create)(world, &def, &body));
    }
    PILA(geometry_release)(rock);
    PILA(geometry_release)(pebble);
    PILA(geometry_release)(lump);
    PILA(geometry_release)(deck);
}

/* A character walks over the deck and a surface beside it, and casts a shape as it goes. */
static uint64_t LOCAL(probe)(PILA(world) *world, uint64_t hash) {
    PILA(geometry) *rough = LOCAL(make_surface)();
    PILA(body_def) def = PILA(body_def_default)();
    def.type = PILA_BODY_STATIC;
    def.shape = PILA(shape_of)(rough, 1);
    def.position = VEC(-4.5f, 0, -1);
    require(PILA(body_create)(world, &def, &(pila_body){0}));
    PILA(geometry_release)(rough);

    PILA(character) walker = PILA(character_default)();
    walker.position = VEC(-4, 1.5f, 0);
    for (int call = 0; call < 4 * RAYS; call++) {
        walker.translation = VEC(0.0625f, -0.125f, 0.0078125f);
        require(PILA(world_move_characters)(world, &walker, 1));
        PILA(ray_hit) hit;
        require(PILA(world_cast_shape)(world, DRUM, (PILA(pose)){walker.position, def.rotation},
                                       VEC(1, -2, 0), NULL, &hit));
        hash = digest(digest(hash, &walker.position, sizeof walker.position), &hit.fraction,
                      sizeof hit.fraction);
    }
    return hash;
}

static outcome LOCAL(run)(const trial *trial, conditions conditions) {
    PILA(world_def) def = PILA(world_def_default)();
    def.settings.backend = conditions.backend;
    def.settings.threads = conditions.threads;
    PILA(world) *world;
    require(PILA(world_create)(&def, &world));
    LOCAL(fill_world)(world, trial->size);

    outcome outcome = {0};
    pila_instance_buffer buffer = {.capacity = trial->size + 1};
    buffer.data = allocate(buffer.capacity, 16 * sizeof(float));
    for (int step = 0; step < trial->steps; step++) {
        require(PILA(world_step)(world));
        require(PILA(world_write_instances)(world, 0, 0.375f, &buffer));
        outcome.matrices = digest(outcome.matrices, buffer.data, buffer.count * 16 * sizeof(float));
    }
    require(PILA(world_get_hash)(world, &outcome.state));
    for (int i = 0; i < RAYS; i++) {
        PILA(ray) ray = {VEC(0.25f * (float)i, 8, 0.125f), VEC(0, -9, -0.25f)};
        PILA(ray_hit) hit;
        require(PILA(world_cast_ray)(world, ray, NULL, &hit));
        outcome.rays = digest(outcome.rays + hit.part, &hit.fraction, sizeof hit.fraction);
    }
    outcome.rays = LOCAL(probe)(world, outcome.rays);
    outcome.saved = LOCAL(save_and_go_on)(world);
    free(buffer.data);
    PILA(world_destroy)(world);
    return outcome;
}

#undef PILA
#undef VEC
#undef POINT
#undef SLAB
#undef BALL
#undef DRUM
#undef LOCAL

/* Characters. JavaScript keeps each one's struct as bytes, and copies it here for a move. */
#include "bridge.h"

static pila3_character walker;

VECTOR_OPTION(character, position, walker.position)
VECTOR_OPTION(character, up, walker.up)
OPTION(character, halfHeight, walker.half_height, float)
OPTION(character, radius, walker.radius, float)
OPTION(character, maxSlope, walker.max_slope, float)
OPTION(character, stepHeight, walker.step_height, float)

/* Gives where the struct lies and its size, and then the defaults. */
EXPORT("beginCharacter") pila_status begin_character(void) {
    walker = pila3_character_default();
    put_address(&walker);
    put_number(sizeof walker);
    put_vector(walker.position);
    put_vector(walker.up);
    put_number(walker.half_height);
    put_number(walker.radius);
    put_number(walker.max_slope);
    put_number(walker.step_height);
    return PILA_OK;
}

/* Checks the options, by a move of a copy that goes nowhere. */
EXPORT("checkCharacter") pila_status check_character(void) {
    pila3_character copy = walker;
    copy.filter = staged_filter;
    return pila3_world_move_characters(world, &copy, 1);
}

static void put_touch(pila_body body, pila_vec3 point, pila_vec3 normal, uint32_t part) {
    put_body(body);
    put_vector(point);
    put_vector(normal);
    put_number(part);
}

EXPORT("move") pila_status move(XYZ(translation)) {
    walker.translation = VECTOR(translation);
    walker.filter = staged_filter;
    pila_status status = pila3_world_move_characters(world, &walker, 1);
    put_vector(walker.position);
    put_touch(walker.ground, walker.ground_point, walker.ground_normal, walker.ground_part);
    put_vector(walker.ground_velocity);
    put_number(walker.hit_count);
    for (int i = 0; i < walker.hit_count; i++) {
        const pila3_character_hit *hit = &walker.hits[i];
        put_touch(hit->body, hit->point, hit->normal, hit->part);
    }
    return status;
}

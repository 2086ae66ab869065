/* Checking characters, and moving them. */
#include <float.h>

#include "calls/query_checks.h"
#include "characters/walker.h"

public_character PILA_N(character_default)(void) {
    return (public_character){.half_height = 0.6f,
                              .radius = 0.3f,
                              .max_slope = 0.8f,
                              .step_height = 0.35f,
                              .up = vec_out(vec_unit(1)),
                              .filter = pila_query_filter_default(),
                              .cookie = PILA_COOKIE,
                              .left_at = vec_out(vec_all(FLT_MAX))};
}

static bool check_up(world_call *on, public_vec up) {
    float length = vec_length(vec_in(up));
    return check_vec(on, "up", up, INFINITY) &&
           (real_abs(length - 1) <= 0.01f ||
            pila_fail(&on->call, PILA_ERROR_ARGUMENT,
                      "up has length %g, and must be within 1%% of 1", length));
}

static bool check_character(world_call *on, const public_character *character) {
    pila_call *call = &on->call;
    size_limits limits = limits_in_world(on->world->metre);
    pila_body_filter filter;
    return pila_check_cookie(call, "cookie", character->cookie) &&
           check_position(on, "position", character->position) &&
           check_translation(on, character->translation) &&
           pila_check_not_negative(call, "half_height", character->half_height, limits.most) &&
           check_shape_size(call, "radius", character->radius, limits) &&
           pila_check_between(call, "max_slope", character->max_slope, 0, PI / 2) &&
           pila_check_not_negative(call, "step_height", character->step_height, limits.most) &&
           check_up(on, character->up) && check_query_filter(on, &character->filter, &filter);
}

static bool check_characters(world_call *on, const public_character *characters, size_t count) {
    on->call.list = "characters";
    for (on->call.item = 0; on->call.item < count; on->call.item++)
        if (!check_character(on, &characters[on->call.item])) return false;
    return true;
}

pila_status PILA_N(world_move_characters)(const public_world *world, public_character *characters,
                                          size_t count) {
    world_call on;
    if (begin_world(&on, __func__, world) &&
        pila_check_array(&on.call, "characters", characters, count) &&
        check_characters(&on, characters, count)) {
        for (size_t i = 0; i < count; i++) {
            pila_body_filter filter;
            check_query_filter(&on, &characters[i].filter, &filter);
            PILA_N(move_character)(on.world, &filter, &characters[i],
                                   vec_normalised(vec_flush(vec_in(characters[i].up), 1e-12f)));
        }
    }
    return end(&on);
}

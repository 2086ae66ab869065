/* A character in the middle of a move. Compiled at one lane. */
#ifndef PILA_CHARACTERS_WALKER_H
#define PILA_CHARACTERS_WALKER_H

#include <pila/character.h>

#include "characters/surroundings.h"

typedef PILA_N(character) public_character;

typedef struct walker {
    public_character *given;
    vec up;
    float least_cosine, steepness; /* the cosine and the tangent of its greatest slope */
    vec position;
    float level; /* the height of the point that it stands on, or else of its foot */
    touch ground;
    bool keeps_to_ground;
    surroundings around;
} walker;

INLINE float height_of(const walker *self, vec point) { return vec_dot(point, self->up); }
INLINE vec level_part(const walker *self, vec a) {
    return vec_sub_scaled(a, self->up, height_of(self, a));
}

INLINE float foot_of(const walker *self) {
    return height_of(self, self->position) -
           (self->given->half_height + self->given->radius + self->around.skin);
}

INLINE bool is_walkable(const walker *self, vec normal) {
    return height_of(self, normal) >= self->least_cosine;
}

/* Whether there is room for a foot behind an edge that it leans on. */
bool PILA_N(has_tread)(const walker *self, const touch *edge);

/* Whether it can stand on a touch, no more than a step above its level. The edge of a step is steep
 * to the capsule, and counts if there is walkable ground behind it, whose normal it is then given.
 */
bool PILA_N(is_foothold)(const walker *self, touch *on);

/* Pushes it out of overlap, and sets its level. Returns how far that took it up. */
float PILA_N(get_clear)(walker *self, bool rises);

void PILA_N(note_hit)(walker *self, const touch *hit);

/* The character is checked, and `up` is of unit length. */
void PILA_N(move_character)(const pila_world *world, const pila_body_filter *filter,
                            public_character *character, vec up);

#endif

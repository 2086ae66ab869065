/* Characters: capsules that walk through a world. */
#ifndef PILA_CHARACTER_H
#define PILA_CHARACTER_H

#include <pila/query.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PILA_MAX_CHARACTER_HITS 4

/* Something that stopped a character, turned it aside, or pushed it out. */
typedef struct pila3_character_hit {
    pila_body body;
    pila_vec3 point, normal; /* on the body's surface, and out of it */
    uint32_t part;
} pila3_character_hit;

typedef struct pila2_character_hit {
    pila_body body;
    pila_vec2 point, normal;
    uint32_t part;
} pila2_character_hit;

/* A walking capsule, in the caller's memory. It is no body: to have rays, sensors and other
 * characters meet it, pair it with a kinematic body, and ignore that one in `filter`. Lengths are
 * in the world's units, and the defaults suit metres. It keeps to the ground only if it had ground
 * and `translation` does not rise. */
typedef struct pila3_character {
    pila_vec3 position;        /* of its centre: in and out */
    pila_vec3 translation;     /* where it wants to go in this call, its fall included */
    float half_height, radius; /* 0.6, 0.3 */
    float max_slope;           /* 0.8 rad: it walks up and stands on no more */
    float step_height;         /* 0.35: it walks up such a step, and keeps to the ground down one */
    pila_body ground; /* in and out: what it stands on, or zero; a stale one counts as zero */
    pila_vec3 up;     /* (0, 1, 0); normalised if its length is within 1% of one */
    pila_query_filter filter; /* accepts every body but sensors */
    uint32_t cookie;

    /* The rest are out. The first four are zero if it has no ground. */
    pila_vec3 ground_point, ground_normal;
    pila_vec3 ground_velocity; /* of that point, with the body's surface velocity */
    uint32_t ground_part;
    int hit_count;
    pila3_character_hit
        hits[PILA_MAX_CHARACTER_HITS]; /* the first; ground that it walked on is none */
    pila_vec3 left_at; /* private: by this it knows whether the caller has moved it */
} pila3_character;

typedef struct pila2_character {
    pila_vec2 position, translation;
    float half_height, radius, max_slope, step_height;
    pila_body ground;
    pila_vec2 up;
    pila_query_filter filter;
    uint32_t cookie;

    pila_vec2 ground_point, ground_normal, ground_velocity;
    uint32_t ground_part;
    int hit_count;
    pila2_character_hit hits[PILA_MAX_CHARACTER_HITS];
    pila_vec2 left_at;
} pila2_character;

PILA_API pila3_character pila3_character_default(void);
PILA_API pila2_character pila2_character_default(void);

/* Gets each character out of any overlap, and then moves it as far along its translation as the
 * bodies allow: along walls, up steps and over the ground. Characters do not meet each other, and
 * push nothing. One bad character fails the call before any has moved. Like a query it never
 * allocates, and threads may each move a part of an array at once. */
PILA_API pila_status pila3_world_move_characters(const pila3_world *world,
                                                 pila3_character *characters, size_t count);
PILA_API pila_status pila2_world_move_characters(const pila2_world *world,
                                                 pila2_character *characters, size_t count);

#ifdef __cplusplus
}
#endif

#endif

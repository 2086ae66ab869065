/* Short ways to save and load a world, and to tamper with its bytes. */
#ifndef TESTS_SUPPORT_SAVING_H
#define TESTS_SUPPORT_SAVING_H

#include "support/play.h"

/* The caller frees `bytes`, of which there are no more than `size`. */
typedef struct saved {
    uint8_t *bytes;
    size_t size;
} saved;

saved save(const any_world *world);
saved copy_of(saved original, size_t size); /* cut short, or padded with zeros */
any_world *load(saved from, world_def def);

/* Saves a world and loads it. */
any_world *twin_of(const any_world *world, world_def def);

void assert_saves_as(const any_world *world, saved expected);
void assert_save_alike(const any_world *a, const any_world *b);

/* The caller frees the arrays. */
pila_body_list all_bodies(const any_world *world);
pila_joint_list all_joints(const any_world *world);

/* A player of the twin of another's world, with no snapshot. */
player reloaded(const player *original, world_def def);

/* Makes the size in the header and the checksum right again. */
void reseal(saved changed);

/* Where a section's contents start, and where they end. */
typedef struct section {
    size_t start, end;
} section;

section find_section(saved in, const char *tag);

/* Has the bytes claim a cache of another version. */
void outdate_cache(saved changed);

/* A small world with some of everything that is saved, in the middle of things. Its bodies' user
 * values count from 1. */
any_world *new_showcase(world_def def);

#endif

/* What the fragments of the manual take for granted: the reader's own variables and functions. */
#ifndef TESTS_EXAMPLES_PRELUDE_H
#define TESTS_EXAMPLES_PRELUDE_H

#include <pila/pila.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A world and what is in it. */
extern pila3_world *world;
extern pila_body body, player;
extern pila_frame frame;
extern size_t count;

/* A game. */
enum { SCENERY = 1, PLAYERS = 2, DEBRIS = 4 };
extern bool running;
extern pila_vec3 eye, forward;
extern uint64_t now, late_step;
double seconds_since_last_frame(void);
void open_door(uint64_t door);
void play_thud(pila_vec3 where, float loudness);
void leave_mark(pila_vec3 where, pila_vec3 normal);
void apply_inputs(uint64_t step);

/* A renderer. */
enum { CUBES, GL_ARRAY_BUFFER };
extern float *mapped, *matrices;
extern int cube_mesh;
extern void *renderer;
void draw_instanced(int mesh, const float *instances, size_t instance_count);
void add_debug_line(void *to, pila_vec3 start, pila_vec3 end, uint32_t colour);
void glBufferSubData(int target, size_t offset, size_t size, const void *data);

/* Another engine, or collision of the reader's own. */
extern struct transform *previous, *current;
extern pila_instance_buffer cubes;
extern float *x, *y, *z;
void step_my_engine(struct transform *transforms, double seconds);
pila3_manifold *find_manifolds(size_t *manifold_count);

#endif

/* What the fragments of the manual take for granted: the reader's own handles and functions, which
 * game.c defines. There is no array or pointer here but `world`, as a type that the page does not
 * show could make its indexing right here and wrong for the reader. */
#ifndef TESTS_EXAMPLES_PRELUDE_H
#define TESTS_EXAMPLES_PRELUDE_H

#include <pila/pila.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A world and what is in it. */
extern pila3_world *world;
extern pila_body body, player;
extern pila3_character walker;
extern pila_frame frame;

/* A game. */
enum { SCENERY = 1, PLAYERS = 2, DEBRIS = 4 };
extern bool running;
extern pila_vec3 eye, forward, picked_point, pointer;
extern uint64_t now, late_step;
double seconds_since_last_frame(void);
bool jump_pressed(void);
void open_door(uint64_t door);
void play_thud(pila_vec3 where, float loudness);
void leave_mark(pila_vec3 where, pila_vec3 normal);
void apply_inputs(uint64_t step);
void place_entity(uint64_t entity, pila3_pose pose);
void step_my_engine(void *transforms, size_t count, double seconds);

/* A renderer. */
enum { GL_ARRAY_BUFFER };
extern int cube_mesh;
void *map_gpu_buffer(size_t bytes);
void draw_instanced(int mesh, const float *instances, size_t count);
void add_debug_line(void *context, pila_vec3 start, pila_vec3 end, uint32_t colour);
void glBufferSubData(int target, size_t offset, size_t size, const void *data);

#endif

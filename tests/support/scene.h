/* Short ways to build, step and read a world. Any call that fails here fails the test. */
#ifndef TESTS_SUPPORT_SCENE_H
#define TESTS_SUPPORT_SCENE_H

#include "support/form.h"

#define GRAVITY 10.0
#define STEP_SECONDS (1.0 / 60)
#define NO_BODY ((pila_body){0})

typedef PILA(world) any_world;
typedef PILA(world_def) world_def;
typedef PILA(body_def) body_def;
typedef PILA(contact) any_contact;

typedef struct motion {
    vec position;
    quat rotation;
    vec velocity, spin;
    bool awake;
} motion;

/* The defaults, but for a gravity of 10 and no sleep. */
world_def test_world_def(void);
any_world *make_world(world_def def);
any_world *new_world(void);
any_world *new_weightless_world(void);
any_world *new_sleepy_world(void);
void end_world(any_world *world);

/* Runs the library's validator. Every world is checked by it as it ends. */
void assert_valid(const any_world *world);

body_def dynamic_at(form shape, vec position);
body_def static_at(form shape, vec position);
body_def kinematic_at(form shape, vec position);
body_def def_of_solid(pila_body_type type, solid body);

/* A static box, 200 m wide, with its top at y = 0. */
body_def ground_def(void);

pila_body add(any_world *world, body_def def);
pila_body add_ground(any_world *world);

/* A dynamic cube of side 1. */
pila_body add_cube(any_world *world, vec position);

/* Such cubes, stacked from `foot` up. `cubes` may be NULL. */
void add_column(any_world *world, vec foot, int height, pila_body *cubes);

void run_steps(any_world *world, int steps);
void run_seconds(any_world *world, double seconds);

void set_velocity(any_world *world, pila_body body, vec velocity, vec spin);
void teleport(any_world *world, pila_body body, vec position, quat rotation);

motion motion_of(const any_world *world, pila_body body);
vec position_of(const any_world *world, pila_body body);
vec velocity_of(const any_world *world, pila_body body);
bool is_awake(const any_world *world, pila_body body);
solid solid_of(const any_world *world, pila_body body, form shape);
body_def def_of(const any_world *world, pila_body body);

uint64_t hash_of(const any_world *world);
pila_stats stats_of(const any_world *world);
pila_settings settings_of(const any_world *world);
PILA(events) events_of(const any_world *world);

/* Whether the two have a contact; if so and `contact` is not NULL, that of `body`. */
bool find_contact(const any_world *world, pila_body body, pila_body other, any_contact *contact);

/* How many events of a kind the last frame had about the two, in either order. `b` may be NO_BODY.
 */
int count_events(const any_world *world, pila_event_kind kind, pila_body a, pila_body b);

/* The first body that a ray meets, or NO_BODY. */
pila_body body_on_ray(const any_world *world, vec from, vec to);

bool list_holds(const pila_body_list *list, pila_body body);

#endif

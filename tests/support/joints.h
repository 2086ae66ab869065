/* Short ways to make and read joints, and the assemblies that several tests use. */
#ifndef TESTS_SUPPORT_JOINTS_H
#define TESTS_SUPPORT_JOINTS_H

#include "support/scene.h"

typedef PILA(joint_def) joint_def;

/* A hinge turns about z. In 2D a ball joint is a hinge, and its axis is ignored. */
joint_def hinge_at(pila_body a, pila_body b, vec anchor);
joint_def ball_at(pila_body a, pila_body b, vec anchor, vec axis);
joint_def weld_at(pila_body a, pila_body b, vec anchor);
joint_def slider_at(pila_body a, pila_body b, vec anchor, vec axis);
joint_def wheel_at(pila_body chassis, pila_body wheel, vec anchor);
joint_def rod_between(pila_body a, pila_body b, vec on_a, vec on_b);
joint_def rope_between(pila_body a, pila_body b, vec on_a, vec on_b);

pila_joint join(any_world *world, joint_def def);

pila_body add_weighing(any_world *world, form shape, vec position, double mass);

double joint_position(const any_world *world, pila_joint joint, int axis);
vec joint_force(const any_world *world, pila_joint joint);
vec joint_torque(const any_world *world, pila_joint joint);

/* How far it is outside its limits, as a length and as an angle. */
double joint_gap(const any_world *world, pila_joint joint);
double joint_bend(const any_world *world, pila_joint joint);

enum { MAX_JOINTED = 256 };

typedef struct assembly {
    pila_body bodies[MAX_JOINTED];
    pila_joint joints[MAX_JOINTED];
    int body_count, joint_count;
} assembly;

double widest_gap(const any_world *world, const assembly *of);
double total_gap(const any_world *world, const assembly *of);
double top_speed(const any_world *world, const assembly *of);

typedef enum link_kind { BALL_LINKS, HINGE_LINKS, ROD_LINKS, ROPE_LINKS, LINK_KINDS } link_kind;

typedef struct chain_plan {
    link_kind kind;
    int links;     /* each is 0.5 m long, and weighs 1 kg */
    double weight; /* of the ball at its end, which is its last body */
    double angle;  /* from hanging straight down */
    vec top;
    bool loose; /* not joined to the world there */
} chain_plan;

#define LINK_LENGTH 0.5

void add_chain(any_world *world, chain_plan plan, assembly *made);

/* 11 capsules, 1.8 m tall, with limits and friction in each joint. Body 4 is a forearm. */
void add_ragdoll(any_world *world, vec centre, quat rotation, assembly *made);

#endif

/* The public reference solver: a batch into doubles, and the result back. */
#include "batch/check.h"
#include "batch/colours.h"
#include "batch/joint_class.h"
#include "batch/workspace.h"
#include "names.h"
#include "widened.h"

typedef PILA_N(batch) public_batch;
typedef PILA_N(manifold) public_manifold;
typedef PILA_N(batch_joint) public_joint;

typedef struct reference_run {
    scene all;
    contact *contacts; /* in the order given */
    joint *joints;
    pila_colour_set *body_colours;
    uint32_t *contact_colours, *joint_colours;
} reference_run;

static bool reserve(reference_run *run, const public_batch *batch, pila_workspace *workspace) {
    uint64_t bodies = batch->bodies.count, contacts = batch->manifold_count,
             joints = batch->joint_count;
    uint64_t sizes[] = {bodies * sizeof(rigid_body),      contacts * sizeof(contact *),
                        joints * sizeof(joint *),         (contacts + joints) * sizeof(constraint),
                        contacts * sizeof(contact),       joints * sizeof(joint),
                        bodies * sizeof(pila_colour_set), contacts * sizeof(uint32_t),
                        joints * sizeof(uint32_t)};
    void *parts[9];
    if (!pila_workspace_take(workspace, ROOM_TILE, 9, sizes, parts)) return false;
    run->all.bodies = parts[0];
    run->all.contacts = parts[1];
    run->all.joints = parts[2];
    run->all.order = parts[3];
    run->contacts = parts[4];
    run->joints = parts[5];
    run->body_colours = parts[6];
    run->contact_colours = parts[7];
    run->joint_colours = parts[8];
    return true;
}

static double or_infinite(float value) {
    return fabsf(value) >= FLT_MAX ? value * INFINITY : value;
}

static joint joint_of(const public_joint *given, rigid_body *bodies) {
    joint link = {.a = &bodies[given->a],
                  .b = &bodies[given->b],
                  .frame_a = read_frame(given->frame_a),
                  .frame_b = read_frame(given->frame_b),
                  .dimensions = DIMENSIONS,
                  .is_pinned = pila_batch_joint_class(given->axes, DIMENSIONS) != ROW_JOINT};
    link.a->is_jointed = link.b->is_jointed = true;
    for (int i = 0; i < AXIS_COUNT; i++) {
        pila_joint_axis rule =
            pila_axis_exists(i, DIMENSIONS) ? given->axes[i] : pila_joint_axis_default();
        link.axes[i] = (joint_axis){.lower = or_infinite(rule.lower),
                                    .upper = or_infinite(rule.upper),
                                    .target = rule.target,
                                    .hertz = rule.hertz,
                                    .stiffness = rule.stiffness,
                                    .damping_ratio = rule.damping_ratio,
                                    .max_spring_force = rule.max_spring_force,
                                    .speed = rule.speed,
                                    .max_force = rule.max_force,
                                    .limit = given->impulses[i].limit,
                                    .spring = given->impulses[i].spring,
                                    .motor = given->impulses[i].motor};
    }
    link.axes[PILA_AXIS_TURN_Z].position = given->twist + FULL_TURN * given->turns;
    return link;
}

/* One between two ground bodies was left out, and exerts nothing. */
static void write_joint(public_joint *given, const joint *link, bool idle, double seconds) {
    for (int i = 0; i < AXIS_COUNT; i++) {
        joint_axis axis = idle ? (joint_axis){0} : link->axes[i];
        if (pila_axis_exists(i, DIMENSIONS))
            given->impulses[i] =
                (pila_axis_impulses){(float)axis.limit, (float)axis.spring, (float)axis.motor};
    }
    write_wrench(given, scaled(link->total.force, 1 / seconds),
                 scaled(link->total.torque, 1 / seconds));
    if (idle) return;
    double twist = link->axes[PILA_AXIS_TURN_Z].position;
    given->twist = (float)unwound(twist);
    given->turns = (int32_t)clamped(round((twist - unwound(twist)) / FULL_TURN), 2e9);
}

static contact contact_of(const public_manifold *given, rigid_body *bodies) {
    contact touch = {.a = &bodies[given->a],
                     .b = &bodies[given->b],
                     .normal = unit(widened(given->normal)),
                     .friction = given->friction,
                     .restitution = given->restitution,
                     .point_count = given->point_count};
    for (int i = 0; i < given->point_count; i++)
        touch.points[i] = (contact_point){.position = widened(given->points[i].position),
                                          .separation = given->points[i].separation,
                                          .impulse = given->points[i].impulse};
    read_friction(&touch, given);
    if (touch.point_count == 1) touch.twist_impulse = 0;
    return touch;
}

/* A constraint between two ground bodies is left out, with a colour of COLOURS. */
static uint32_t take_colour(const reference_run *run, uint32_t body_a, uint32_t body_b) {
    pila_colour_set *a =
        run->all.bodies[body_a].inverse_mass > 0 ? &run->body_colours[body_a] : NULL;
    pila_colour_set *b =
        run->all.bodies[body_b].inverse_mass > 0 ? &run->body_colours[body_b] : NULL;
    return b ? pila_batch_take_colour(a, b) : a ? pila_batch_take_colour(NULL, a) : COLOURS;
}

static void add_to_order(scene *all, constraint next) {
    all->order[all->contact_count + all->joint_count] = next;
    if (next.touch)
        all->contacts[all->contact_count++] = next.touch;
    else
        all->joints[all->joint_count++] = next.link;
}

/* Gauss-Seidel depends on the order, so that is the kernels' own: by colour, and within a colour
 * the contacts and then each class of joint, each as they were given. */
static void order_constraints(reference_run *run, const public_batch *batch) {
    for (size_t i = 0; i < batch->bodies.count; i++) run->body_colours[i] = 0;
    for (size_t i = 0; i < batch->joint_count; i++)
        run->joint_colours[i] = take_colour(run, batch->joints[i].a, batch->joints[i].b);
    for (size_t i = 0; i < batch->manifold_count; i++) {
        run->contact_colours[i] = take_colour(run, batch->manifolds[i].a, batch->manifolds[i].b);
        if (run->contact_colours[i] == COLOURS) scale_impulses(&run->contacts[i], 0);
    }
    for (uint32_t colour = 0; colour < COLOURS; colour++) {
        for (size_t i = 0; i < batch->manifold_count; i++)
            if (run->contact_colours[i] == colour)
                add_to_order(&run->all, (constraint){.touch = &run->contacts[i]});
        for (pila_row_class own = ROW_PIVOT; own < ROW_CLASSES; own++)
            for (size_t i = 0; i < batch->joint_count; i++)
                if (run->joint_colours[i] == colour &&
                    pila_batch_joint_class(batch->joints[i].axes, DIMENSIONS) == own)
                    add_to_order(&run->all, (constraint){.link = &run->joints[i]});
    }
}

static void write_contact(public_manifold *given, const contact *touch) {
    for (int i = 0; i < given->point_count; i++) {
        const contact_point *point = &touch->points[i];
        given->points[i].impulse = (float)point->impulse;
        given->points[i].total_impulse = (float)point->total_impulse;
    }
    write_friction(given, touch);
}

static void take_step(reference_run *run, const public_batch *batch) {
    rigid_body *bodies = run->all.bodies;
    for (size_t i = 0; i < batch->bodies.count; i++) {
        bodies[i] = read_body(&batch->bodies, i);
        if (bodies[i].inverse_mass == 0) bodies[i].inverse_inertia = (vector){0, 0, 0};
    }
    for (size_t i = 0; i < batch->manifold_count; i++)
        run->contacts[i] = contact_of(&batch->manifolds[i], bodies);
    for (size_t i = 0; i < batch->joint_count; i++)
        run->joints[i] = joint_of(&batch->joints[i], bodies);
    order_constraints(run, batch);
    pila_reference_step(&run->all);
    for (size_t i = 0; i < batch->bodies.count; i++)
        if (bodies[i].inverse_mass > 0 || length(bodies[i].shift) > 0 || length(bodies[i].turn) > 0)
            write_body(&batch->bodies, i, &bodies[i]);
    for (size_t i = 0; i < batch->manifold_count; i++)
        write_contact(&batch->manifolds[i], &run->contacts[i]);
    for (size_t i = 0; i < batch->joint_count; i++)
        write_joint(&batch->joints[i], &run->joints[i], run->joint_colours[i] == COLOURS,
                    run->all.settings.step_seconds);
}

pila_status PILA_N(solve_reference)(const public_batch *batch) {
    pila_call call = pila_call_begin(__func__);
    pila_workspace own = pila_workspace_empty();
    reference_run run = {0};
    if (PILA_N(check_batch)(&call, batch, &run.all.settings) &&
        pila_check_memory(&call,
                          reserve(&run, batch, batch->workspace ? batch->workspace : &own))) {
        run.all.body_count = batch->bodies.count;
        run.all.gravity = widened(batch->gravity);
        run.all.metre = batch->units_per_metre;
        take_step(&run, batch);
    }
    pila_workspace_release(&own);
    return pila_call_end(&call);
}

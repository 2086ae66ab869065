/* The public reference solver: a batch into doubles, and the result back. */
#include "batch/check.h"
#include "batch/colours.h"
#include "batch/workspace.h"
#include "names.h"
#include "widened.h"

typedef PILA_N(batch) public_batch;
typedef PILA_N(manifold) public_manifold;

typedef struct reference_run {
    scene all;
    contact *contacts; /* in the order of the manifolds */
    pila_colour_set *body_colours;
    uint32_t *contact_colours;
} reference_run;

static bool reserve(reference_run *run, const public_batch *batch, pila_workspace *workspace) {
    uint64_t bodies = batch->bodies.count, contacts = batch->manifold_count;
    uint64_t sizes[] = {bodies * sizeof(rigid_body), contacts * sizeof(contact *),
                        contacts * sizeof(contact), bodies * sizeof(pila_colour_set),
                        contacts * sizeof(uint32_t)};
    void *parts[5];
    if (!pila_workspace_take(workspace, ROOM_TILE, 5, sizes, parts)) return false;
    run->all.bodies = parts[0];
    run->all.contacts = parts[1];
    run->contacts = parts[2];
    run->body_colours = parts[3];
    run->contact_colours = parts[4];
    return true;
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

/* Gauss-Seidel depends on the order of the contacts, so that is the kernels' own: by colour, and
 * within a colour as they were given. A contact between two ground bodies is left out. */
static void order_contacts(reference_run *run, const public_batch *batch) {
    for (size_t i = 0; i < batch->bodies.count; i++) run->body_colours[i] = 0;
    for (size_t i = 0; i < batch->manifold_count; i++) {
        const public_manifold *given = &batch->manifolds[i];
        pila_colour_set *a =
            batch->bodies.inverse_mass[given->a] > 0 ? &run->body_colours[given->a] : NULL;
        pila_colour_set *b =
            batch->bodies.inverse_mass[given->b] > 0 ? &run->body_colours[given->b] : NULL;
        run->contact_colours[i] = b   ? pila_batch_take_colour(a, b)
                                  : a ? pila_batch_take_colour(NULL, a)
                                      : COLOURS;
        if (!a && !b) scale_impulses(&run->contacts[i], 0);
    }
    for (uint32_t colour = 0; colour < COLOURS; colour++)
        for (size_t i = 0; i < batch->manifold_count; i++)
            if (run->contact_colours[i] == colour)
                run->all.contacts[run->all.contact_count++] = &run->contacts[i];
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
    order_contacts(run, batch);
    pila_reference_step(&run->all);
    for (size_t i = 0; i < batch->bodies.count; i++)
        if (bodies[i].inverse_mass > 0 || length(bodies[i].shift) > 0 || length(bodies[i].turn) > 0)
            write_body(&batch->bodies, i, &bodies[i]);
    for (size_t i = 0; i < batch->manifold_count; i++)
        write_contact(&batch->manifolds[i], &run->contacts[i]);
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

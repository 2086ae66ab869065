/* Solves a tree of joints exactly, in linear time and in doubles, after Baraff (1996).
 *
 * The rows have just left each locked axis with the speed that they want, and their neighbours have
 * then disturbed it. This finds the impulses that give every axis that speed at once.
 *
 * From the leaves inward, each axis is imposed on its parent body, whose inverse mass W and
 * velocity v then stand for its whole subtree. With the Jacobian j, and k = j W j over both bodies:
 *
 *     impulse = (speed - j v) / k,      v += W j impulse,      W -= (W j)(W j)^T / k.
 *
 * From the root outward, each impulse is then corrected for those that were found after it. */
#include "loads/direct_solve.h"

#include "bodies/tolerances.h"
#include "loads/steadying.h"

enum { FREEDOMS = FLOATS(motion), MOST_AXES = JOINT_AXES, DAMPING_ROUNDS = 4 };

typedef struct tree_node {
    double inverse[FREEDOMS][FREEDOMS], velocity[FREEDOMS];
    double impulse[FREEDOMS];
    uint32_t local;
    float damping; /* of its spin: the angular impulse for a unit of that */
} tree_node;

/* The parent's freedoms come first, and then the child's. */
typedef struct tree_axis {
    double impulse;
    double gains[2 * FREEDOMS]; /* W j / k */
} tree_axis;

typedef struct tree_link {
    pila_joint_view view;
    tree_axis axes[MOST_AXES];
    float bearable; /* the most impulse that its bodies stay steady under; see steadying.h */
    float excess;   /* the impulse beyond that, for which they are damped */
} tree_link;

typedef struct tree_item {
    tree_node node;
    tree_link link;
} tree_item;

_Static_assert(sizeof(tree_item) <= DIRECT_LINK_BYTES, "assemblies.h makes room for this");

typedef struct tree {
    const pila_assemblies *found;
    pila_assembly_link *links;
    uint32_t count;
    tree_item *items; /* the nodes and the links are numbered apart */
} tree;

static motion *motion_in(float *records, uint32_t local) {
    return &((body_record *)records)[local].motion;
}

static body_mass mass_at(const tree *of, uint32_t local) {
    return ((const body_record *)of->found->task->scratch.masses)[local].mass;
}

INLINE motion response_of(body_mass mass, motion impulse) {
    vec linear = vec_scale(impulse.linear, mass.linear);
    return (motion){mass.locks > 0 ? vec_mul(linear, freedom_of(mass.locks).linear) : linear,
                    inertia_apply(mass.angular, impulse.angular)};
}

INLINE motion response_at(const tree *of, uint32_t local, motion impulse) {
    return response_of(mass_at(of, local), impulse);
}

/* What implicit damping adds to a spin. */
static spin damped_change(const tree *of, const tree_node *node, spin undamped) {
    return inertia_apply(with_added(mass_at(of, node->local).angular, node->damping),
                         spin_scale(undamped, -node->damping));
}

static void open_node(const tree *of, tree_node *own) {
    body_mass mass = mass_at(of, own->local);
    motion velocity = *motion_in(of->found->task->scratch.velocities, own->local);
    if (own->damping > 0) {
        velocity.angular = spin_add(velocity.angular, damped_change(of, own, velocity.angular));
        mass.angular = with_added(mass.angular, own->damping);
    }
    UNROLL
    for (int i = 0; i < FREEDOMS; i++) {
        motion unit = motion_zero();
        ((float *)&unit)[i] = 1;
        unit = response_of(mass, unit);
        for (int j = 0; j < FREEDOMS; j++) own->inverse[i][j] = ((float *)&unit)[j];
        own->velocity[i] = ((float *)&velocity)[i];
        own->impulse[i] = 0;
    }
}

/* The impulse on one side of a joint, for a unit impulse on an axis. */
INLINE motion jacobian_of(const pila_joint_view *view, const pila_axis_view *axis, int side) {
    motion unit = motion_zero();
    if (axis->turns) {
        memcpy(&unit.angular, axis->direction, sizeof unit.angular);
    } else {
        unit.linear = vec_splat(axis->direction);
        unit.angular = cross(vec_splat(view->arms[side]), unit.linear);
    }
    return motion_scale(unit, side ? 1.0f : -1.0f);
}

static double motion_dot(motion a, motion b) {
    return (double)vec_dot(a.linear, b.linear) + spin_dot(a.angular, b.angular);
}

static double sway_damping(const tree *of, const tree_link *link) {
    return (double)of->found->task->step.substep_seconds * link->excess / link->view.rod_length;
}

/* Imposes a joint's axes one at a time on its two bodies. Each axis finds W j from the bodies' own
 * W, less what the axes before it took, so the child's W need never be changed. */
static void impose_link(const tree *of, uint32_t index) {
    const pila_assembly_link *link = &of->links[index];
    tree_link *own = &of->items[index].link;
    int ends = link->locals[1] == NONE ? 1 : 2;
    tree_node *nodes[2] = {&of->items[link->nodes[0]].node, &of->items[link->nodes[1]].node};
    double responses[MOST_AXES][2 * FREEDOMS], masses[MOST_AXES];
    for (uint32_t i = 0; i < own->view.count; i++) {
        const pila_axis_view *axis = &own->view.axes[i];
        double jacobian[2 * FREEDOMS] = {0}, response[2 * FREEDOMS] = {0}, residual = axis->speed,
                            k = axis->impulse ? 0 : 1 / sway_damping(of, own);
        UNROLL
        for (int end = 0; end < 2; end++) {
            motion unit = jacobian_of(&own->view, axis, end != link->parent_side);
            if (end == ends) {
                motion ground;
                memcpy(&ground, own->view.ground_velocity, sizeof ground);
                residual -= motion_dot(unit, ground);
                break;
            }
            k += own->view.compliance * motion_dot(unit, response_at(of, link->locals[end], unit));
            for (int p = 0; p < FREEDOMS; p++) {
                double entry = jacobian[end * FREEDOMS + p] = ((float *)&unit)[p];
                residual -= entry * nodes[end]->velocity[p];
                for (int q = 0; q < FREEDOMS; q++)
                    response[end * FREEDOMS + q] += nodes[end]->inverse[p][q] * entry;
            }
        }
        for (uint32_t j = 0; j < i; j++) {
            double shared = 0;
            for (int p = 0; p < 2 * FREEDOMS; p++) shared += responses[j][p] * jacobian[p];
            for (int p = 0; p < 2 * FREEDOMS; p++)
                response[p] -= responses[j][p] * (shared * masses[j]);
        }
        for (int p = 0; p < 2 * FREEDOMS; p++) k += response[p] * jacobian[p];
        masses[i] = k > 1e-35 ? 1 / k : 0;
        own->axes[i].impulse = residual * masses[i];
        for (int p = 0; p < 2 * FREEDOMS; p++)
            own->axes[i].gains[p] = (responses[i][p] = response[p]) * masses[i];
        for (int end = 0; end < ends; end++)
            for (int p = 0; p < FREEDOMS; p++)
                nodes[end]->velocity[p] += response[end * FREEDOMS + p] * own->axes[i].impulse;
    }
    for (uint32_t i = 0; i < own->view.count; i++)
        for (int p = 0; p < FREEDOMS; p++)
            for (int q = 0; q < FREEDOMS; q++)
                nodes[0]->inverse[p][q] -= own->axes[i].gains[p] * responses[i][q];
}

static void correct_link(const tree *of, uint32_t index) {
    const pila_assembly_link *link = &of->links[index];
    tree_link *own = &of->items[index].link;
    int ends = link->locals[1] == NONE ? 1 : 2;
    for (uint32_t i = own->view.count; i-- > 0;) {
        const pila_axis_view *axis = &own->view.axes[i];
        double *impulse = &own->axes[i].impulse;
        for (int end = 0; end < ends; end++)
            for (int p = 0; p < FREEDOMS; p++)
                *impulse -= own->axes[i].gains[end * FREEDOMS + p] *
                            of->items[link->nodes[end]].node.impulse[p];
        for (int end = 0; end < ends; end++) {
            motion unit = jacobian_of(&own->view, axis, end != link->parent_side);
            for (int p = 0; p < FREEDOMS; p++)
                of->items[link->nodes[end]].node.impulse[p] += ((float *)&unit)[p] * *impulse;
        }
    }
}

static void push_body(const tree *of, float *records, uint32_t local, motion impulse) {
    *motion_in(records, local) =
        motion_add(*motion_in(records, local), response_at(of, local, impulse));
}

static void push_link(const tree *of, uint32_t index, float *records, uint32_t axis,
                      float impulse) {
    const pila_assembly_link *link = &of->links[index];
    const pila_joint_view *view = &of->items[index].link.view;
    for (int end = 0; end < 2 && link->locals[end] != NONE; end++)
        push_body(
            of, records, link->locals[end],
            motion_scale(jacobian_of(view, &view->axes[axis], end != link->parent_side), impulse));
}

/* A limit that would have to pull lets go, and gives back all its impulse. Returns whether any did.
 */
static bool release_limits(const tree *of, uint32_t index) {
    tree_link *own = &of->items[index].link;
    bool released = false;
    for (uint32_t i = own->view.count; i-- > 0;) {
        pila_axis_view *axis = &own->view.axes[i];
        if (!axis->sense || !(axis->sense * (*axis->impulse + own->axes[i].impulse) < 0)) continue;
        push_link(of, index, of->found->task->scratch.velocities, i, -*axis->impulse);
        *axis->impulse = 0;
        *axis = own->view.axes[--own->view.count];
        released = true;
    }
    return released;
}

/* Of its force, perhaps with the solution added. */
static float impulse_size(const tree_link *link, bool solved) {
    double sum = 0;
    for (uint32_t i = 0; i < link->view.count; i++) {
        const pila_axis_view *axis = &link->view.axes[i];
        if (axis->turns || !axis->impulse) continue;
        double impulse = *axis->impulse + (solved ? link->axes[i].impulse : 0);
        sum += impulse * impulse;
    }
    return (float)sqrt(sum);
}

/* Damps a link for an impulse, if that is well above what it is ready for. Returns whether it is.
 */
static bool damp_link(const tree *of, uint32_t index, float impulse) {
    const pila_assembly_link *link = &of->links[index];
    tree_link *own = &of->items[index].link;
    pila_joint_view *view = &own->view;
    if (!(impulse > own->bearable + 1.5f * own->excess && impulse < MAX_STORED)) return false;
    for (int i = 0; i < AXES && view->rod_length > 0 && own->excess == 0; i++) {
        view->axes[view->count] = (pila_axis_view){0};
        view->axes[view->count++].direction[i] = 1;
    }
    float more = impulse - own->bearable - own->excess;
    of->links[index].peak_impulse = impulse;
    own->excess += more;
    for (int end = 0; end < 2 && link->locals[end] != NONE; end++)
        of->items[link->nodes[end]].node.damping +=
            of->found->task->step.substep_seconds * more *
            vec_length(vec_splat(view->arms[end != link->parent_side]));
    return true;
}

static void open_link(const tree *of, uint32_t index) {
    const pila_tile_task *task = of->found->task;
    const pila_assembly_link *link = &of->links[index];
    const pila_joint_item *joint = pila_joint_at(of->found->joints, link->joint);
    tree_link *own = &of->items[index].link;
    of->found->kernels->rows[joint->row_class]->read_joint(task, joint->row,
                                                           link->locals[1] == NONE, &own->view);
    float softness = 1e-30f;
    for (int end = 0; end < 2 && link->locals[end] != NONE; end++) {
        body_mass mass = mass_at(of, link->locals[end]);
        softness +=
            turning_softness(mass.angular, vec_splat(own->view.arms[end != link->parent_side])) +
            2 * mass.linear * reciprocal_above(own->view.rod_length, 1e-15f);
        tree_node *node = &of->items[link->nodes[end]].node;
        if (end == 0 && index > 0) continue;
        node->local = link->locals[end];
        node->damping = 0;
    }
    uint32_t locked_turns = 0;
    for (uint32_t i = 0; i < own->view.count; i++)
        locked_turns += own->view.axes[i].turns && !own->view.axes[i].sense;
    own->bearable =
        locked_turns == TURNS ? INFINITY : STABLE_STIFFNESS * task->step.substep_rate / softness;
    own->excess = 0;
    damp_link(of, index, real_max(impulse_size(own, false), link->peak_impulse));
}

/* Damping is no part of the warm start, so the unconstrained velocities take it too. */
static void apply_node(const tree *of, const tree_node *node) {
    const pila_tile_scratch *scratch = &of->found->task->scratch;
    motion impulse, *velocity = motion_in(scratch->velocities, node->local),
                    *unconstrained = motion_in(scratch->unconstrained, node->local);
    for (int p = 0; p < FREEDOMS; p++) ((float *)&impulse)[p] = (float)node->impulse[p];
    push_body(of, scratch->velocities, node->local, impulse);
    if (node->damping == 0) return;
    spin change = damped_change(of, node, velocity->angular);
    velocity->angular = spin_add(velocity->angular, change);
    unconstrained->angular = spin_add(unconstrained->angular, change);
}

static void apply_link(const tree *of, uint32_t index) {
    const tree_link *own = &of->items[index].link;
    for (uint32_t axis = 0; axis < own->view.count; axis++) {
        float impulse = (float)own->axes[axis].impulse;
        if (own->view.axes[axis].impulse)
            *own->view.axes[axis].impulse += impulse;
        else
            push_link(of, index, of->found->task->scratch.unconstrained, axis, impulse);
    }
}

/* It is solved again until no limit pulls and the damping is enough. Limits only let go, so it
 * ends. */
static void solve_tree(const tree *of) {
    uint32_t nodes = 1;
    for (uint32_t i = 0; i < of->count; i++) {
        open_link(of, i);
        nodes += of->links[i].locals[1] != NONE;
    }
    for (int round = 1, again = true; again; round++) {
        for (uint32_t i = 0; i < nodes; i++) open_node(of, &of->items[i].node);
        for (uint32_t i = of->count; i-- > 0;) impose_link(of, i);
        for (uint32_t i = 0; i < of->count; i++) correct_link(of, i);
        again = false;
        for (uint32_t i = 0; i < of->count; i++)
            again |=
                release_limits(of, i) || (round < DAMPING_ROUNDS &&
                                          damp_link(of, i, impulse_size(&of->items[i].link, true)));
    }
    for (uint32_t i = 0; i < nodes; i++) apply_node(of, &of->items[i].node);
    for (uint32_t i = 0; i < of->count; i++) apply_link(of, i);
}

/* To repeat a jerk in the next substep would throw the light bodies about. So a warm start may only
 * grow by what its bodies can bear. What it sheds still counts toward the joint's force. */
static void limit_warm_start(const tree *of, uint32_t index) {
    tree_link *own = &of->items[index].link;
    float *warm = &of->links[index].warm_impulse, size = impulse_size(own, false);
    of->links[index].peak_impulse = 0;
    *warm = real_min(size, *warm + own->bearable);
    for (uint32_t i = 0; i < own->view.count && size > *warm; i++) {
        const pila_axis_view *axis = &own->view.axes[i];
        if (!axis->impulse) continue;
        float shed = *axis->impulse * (1 - *warm / size);
        *axis->impulse -= shed;
        push_link(of, index, of->found->task->scratch.unconstrained, i, shed);
        for (uint32_t k = 0; k < (axis->turns ? TURNS : AXES); k++)
            own->view.step_impulse[(axis->turns * AXES + k) * own->view.lanes] +=
                shed * axis->direction[k];
    }
}

static void solve_trees(const pila_assemblies *found, uint32_t first, uint32_t end, int worker,
                        bool ends_substep) {
    void *items = found->scratch + (size_t)worker * found->scratch_stride;
    first = pila_assembly_from(found, first);
    for (uint32_t next; first < end; first = next) {
        next = pila_assembly_from(found, first + 1);
        const tree of = {found, found->links + first, next - first, items};
        solve_tree(&of);
        for (uint32_t i = 0; i < of.count && ends_substep; i++) limit_warm_start(&of, i);
    }
}

void PILA_N(solve_assemblies)(void *context, uint32_t first, uint32_t end, int worker) {
    solve_trees(context, first, end, worker, false);
}

void PILA_N(finish_assemblies)(void *context, uint32_t first, uint32_t end, int worker) {
    solve_trees(context, first, end, worker, true);
}

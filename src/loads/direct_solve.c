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

#include "solve/records.h"

enum { FREEDOMS = FLOATS(motion), MOST_AXES = JOINT_AXES, LIMIT_ROUNDS = 3 };

typedef struct tree_node {
    double inverse[FREEDOMS][FREEDOMS], velocity[FREEDOMS];
    double impulse[FREEDOMS];
} tree_node;

/* The parent's freedoms come first, and then the child's. */
typedef struct tree_axis {
    double impulse;
    double gains[2 * FREEDOMS]; /* W j / k */
} tree_axis;

typedef struct tree_link {
    pila_joint_view view;
    tree_axis axes[MOST_AXES];
} tree_link;

typedef struct tree_item {
    tree_node node;
    tree_link link;
} tree_item;

_Static_assert(sizeof(tree_item) <= DIRECT_LINK_BYTES, "assemblies.h makes room for this");

typedef struct tree {
    const pila_assemblies *found;
    const pila_assembly_link *links;
    uint32_t count;
    tree_item *items; /* the nodes and the links are numbered apart */
} tree;

static motion *velocity_at(const tree *of, uint32_t local) {
    return &((body_record *)of->found->task->scratch.velocities)[local].motion;
}

static motion response_at(const tree *of, uint32_t local, motion impulse) {
    body_mass mass = ((const body_record *)of->found->task->scratch.masses)[local].mass;
    vec linear = vec_scale(impulse.linear, mass.linear);
    return (motion){mass.locks > 0 ? vec_mul(linear, freedom_of(mass.locks).linear) : linear,
                    inertia_apply(mass.angular, impulse.angular)};
}

static void open_node(const tree *of, uint32_t node, uint32_t local) {
    tree_node *own = &of->items[node].node;
    for (int i = 0; i < FREEDOMS; i++) {
        motion unit = motion_zero();
        ((float *)&unit)[i] = 1;
        unit = response_at(of, local, unit);
        for (int j = 0; j < FREEDOMS; j++) own->inverse[i][j] = ((float *)&unit)[j];
        own->velocity[i] = ((float *)velocity_at(of, local))[i];
        own->impulse[i] = 0;
    }
}

/* The impulse on one side of a joint, for a unit impulse on an axis. */
static motion jacobian_of(const pila_joint_view *view, const pila_axis_view *axis, int side) {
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

/* Imposes a joint's axes one at a time on its two bodies. Each axis finds W j from the bodies' own
 * W, less what the axes before it took, so the child's W need never be changed. */
static void impose_link(const tree *of, uint32_t index) {
    const pila_assembly_link *link = &of->links[index];
    tree_link *own = &of->items[index].link;
    int ends = link->locals[1] == NONE ? 1 : 2;
    tree_node *nodes[2] = {&of->items[link->nodes[0]].node, &of->items[link->nodes[1]].node};
    double responses[MOST_AXES][2 * FREEDOMS] = {{0}}, masses[MOST_AXES];
    for (uint32_t i = 0; i < own->view.count; i++) {
        const pila_axis_view *axis = &own->view.axes[i];
        double jacobian[2 * FREEDOMS] = {0}, *response = responses[i], residual = axis->speed,
                            k = 0;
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
        for (int p = 0; p < 2 * FREEDOMS; p++) own->axes[i].gains[p] = response[p] * masses[i];
        for (int end = 0; end < ends; end++)
            for (int p = 0; p < FREEDOMS; p++)
                nodes[end]->velocity[p] += response[end * FREEDOMS + p] * own->axes[i].impulse;
    }
    for (uint32_t i = 0; i < own->view.count; i++)
        for (int p = 0; p < FREEDOMS; p++)
            for (int q = 0; q < FREEDOMS; q++)
                nodes[0]->inverse[p][q] -= own->axes[i].gains[p] * responses[i][q];
}

/* Returns whether a limit would have to pull. */
static bool correct_link(const tree *of, uint32_t index) {
    const pila_assembly_link *link = &of->links[index];
    tree_link *own = &of->items[index].link;
    int ends = link->locals[1] == NONE ? 1 : 2;
    bool pulls = false;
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
        pulls |= axis->sense * (*axis->impulse + *impulse) < 0;
    }
    return pulls;
}

static void push_body(const tree *of, uint32_t local, motion impulse) {
    *velocity_at(of, local) = motion_add(*velocity_at(of, local), response_at(of, local, impulse));
}

/* A limit that would have to pull lets go, and gives back all its impulse. */
static void release_limits(const tree *of, uint32_t index) {
    const pila_assembly_link *link = &of->links[index];
    tree_link *own = &of->items[index].link;
    for (uint32_t i = 0; i < own->view.count; i++) {
        const pila_axis_view *axis = &own->view.axes[i];
        if (axis->sense * (*axis->impulse + own->axes[i].impulse) >= 0) continue;
        for (int end = 0; end < 2 && link->locals[end] != NONE; end++)
            push_body(of, link->locals[end],
                      motion_scale(jacobian_of(&own->view, axis, end != link->parent_side),
                                   -*axis->impulse));
        *axis->impulse = 0;
    }
}

static void apply_node(const tree *of, uint32_t node, uint32_t local) {
    motion impulse;
    for (int p = 0; p < FREEDOMS; p++)
        ((float *)&impulse)[p] = (float)of->items[node].node.impulse[p];
    push_body(of, local, impulse);
}

static void open_tree(const tree *of, bool with_limits) {
    const pila_tile_task *task = of->found->task;
    open_node(of, 0, of->links[0].locals[0]);
    for (uint32_t i = 0; i < of->count; i++) {
        const pila_assembly_link *link = &of->links[i];
        const pila_joint_item *joint = pila_joint_at(of->found->joints, link->joint);
        pila_joint_view *view = &of->items[i].link.view;
        of->found->kernels->rows[joint->rules == NONE ? ROW_PIVOT : ROW_JOINT]->read_joint(
            task, joint->row, link->locals[1] == NONE, view);
        if (link->locals[1] != NONE) open_node(of, link->nodes[1], link->locals[1]);
        for (uint32_t axis = view->count; !with_limits && axis-- > 0;)
            if (view->axes[axis].sense) view->axes[axis] = view->axes[--view->count];
    }
}

/* The last round does without limits, so it cannot fail. */
static void solve_tree(const tree *of) {
    for (int round = 1;; round++) {
        bool pulls = false;
        open_tree(of, round < LIMIT_ROUNDS);
        for (uint32_t i = of->count; i-- > 0;) impose_link(of, i);
        for (uint32_t i = 0; i < of->count; i++) pulls |= correct_link(of, i);
        if (!pulls) break;
        for (uint32_t i = 0; i < of->count; i++) release_limits(of, i);
    }
    apply_node(of, 0, of->links[0].locals[0]);
    for (uint32_t i = 0; i < of->count; i++) {
        const tree_link *own = &of->items[i].link;
        for (uint32_t axis = 0; axis < own->view.count; axis++)
            *own->view.axes[axis].impulse += (float)own->axes[axis].impulse;
        if (of->links[i].locals[1] != NONE)
            apply_node(of, of->links[i].nodes[1], of->links[i].locals[1]);
    }
}

void PILA_N(solve_assemblies)(void *context, uint32_t first, uint32_t end, int worker) {
    const pila_assemblies *found = context;
    (void)worker;
    for (first = 0; first < found->count; first = end) {
        for (end = first + 1; end < found->count && !found->links[end].first;) end++;
        solve_tree(&(tree){found, found->links + first, end - first, found->scratch});
    }
}

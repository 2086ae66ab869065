/* Drawing shapes, contacts and bounds as lines, through the caller's function. */
#include "calls/checks.h"

enum {
    AWAKE_COLOUR = 0xf0a030,
    ASLEEP_COLOUR = 0x708090,
    STATIC_COLOUR = 0x50b060,
    KINEMATIC_COLOUR = 0x4080f0,
    SENSOR_COLOUR = 0xf0e040,
    CONTACT_COLOUR = 0xf03030,
    BOUNDS_COLOUR = 0xb060d0
};

enum { QUARTER_LINES = 6 }; /* in a quarter of a circle */

#define NORMAL_LENGTH 0.1f /* in metres */

/* Lines are given to a pen from its own origin, in its own axes. */
typedef struct pen {
    pila_call *call;
    PILA_N(line_callback) *line;
    void *context;
    vec origin;
    basis axes;
    uint32_t colour;
} pen;

static pen pen_moved(pen with, vec origin, rotor rotation, uint32_t colour) {
    with.origin = origin;
    with.axes = basis_of(rotation);
    with.colour = colour;
    return with;
}

static void draw_line(const pen *with, vec from, vec to) {
    public_vec start = vec_out(vec_add(with->origin, from_basis(with->axes, from)));
    public_vec finish = vec_out(vec_add(with->origin, from_basis(with->axes, to)));
    pila_float_modes_leave(with->call->caller_modes);
    with->line(with->context, start, finish, with->colour);
    with->call->caller_modes = pila_float_modes_enter();
}

/* Each bit of `corner` picks the upper side along one axis. */
static vec corner_of(bounds box, unsigned corner) {
    float at[AXES];
    for (int axis = 0; axis < AXES; axis++)
        at[axis] = vec_at(corner >> axis & 1 ? box.upper : box.lower, axis);
    return vec_splat(at);
}

static void draw_box(const pen *with, bounds box) {
    for (unsigned corner = 0; corner < 1u << AXES; corner++)
        for (unsigned bit = 1; bit < 1u << AXES; bit *= 2)
            if (!(corner & bit))
                draw_line(with, corner_of(box, corner), corner_of(box, corner | bit));
}

/* Half a circle, from `side` over `top` to the other side. */
static void draw_arch(const pen *with, vec centre, vec side, vec top) {
    vec from = vec_add(centre, side);
    for (int i = 1; i <= 2 * QUARTER_LINES; i++) {
        half_angle turned = half_angle_of(PI * (float)(i - QUARTER_LINES) / QUARTER_LINES);
        vec to = vec_add_scaled(vec_sub_scaled(centre, side, turned.sine), top, turned.cosine);
        draw_line(with, from, to);
        from = to;
    }
}

static void draw_ring(const pen *with, vec centre, vec side, vec top) {
    draw_arch(with, centre, side, top);
    draw_arch(with, centre, side, vec_negate(top));
}

/* Its profile across each axis but y. A solid also gets a ring at each end of its segment, and a
 * circle a spoke, to show how it has turned. */
static void draw_round(const pen *with, rounded_box shape) {
    vec top = shape.half, bottom = vec_negate(top), up = vec_scale(vec_unit(1), shape.radius);
    vec sides[AXES - 1];
    for (int i = 0; i < AXES - 1; i++) {
        sides[i] = vec_scale(vec_unit(2 * i), shape.radius);
        draw_arch(with, top, sides[i], up);
        draw_arch(with, bottom, sides[i], vec_negate(up));
        if (top.y == 0) continue;
        draw_line(with, vec_add(bottom, sides[i]), vec_add(top, sides[i]));
        draw_line(with, vec_sub(bottom, sides[i]), vec_sub(top, sides[i]));
    }
    if (AXES == 3) draw_ring(with, top, sides[0], sides[AXES - 2]);
    if (AXES == 3 && top.y > 0) draw_ring(with, bottom, sides[0], sides[AXES - 2]);
    if (AXES == 2 && top.y == 0) draw_line(with, top, sides[0]);
}

static uint32_t colour_of(const pila_node *node) {
    if (pila_node_has(node, BODY_SENSOR)) return SENSOR_COLOUR;
    if (node->type == PILA_BODY_STATIC) return STATIC_COLOUR;
    if (node->type == PILA_BODY_KINEMATIC) return KINEMATIC_COLOUR;
    return pila_node_has(node, BODY_AWAKE) ? AWAKE_COLOUR : ASLEEP_COLOUR;
}

static void draw_shape(pen with, const pila_world *world, uint32_t id) {
    const body_transform *transform = &collider_of(world, id)->transform;
    const pila_node *node = pila_world_node(world, id);
    with = pen_moved(with, transform->position, transform->rotation, colour_of(node));
    if (node->kind == SHAPE_BOX)
        draw_box(&with, bounds_around(vec_zero(), transform->shape.half));
    else
        draw_round(&with, transform->shape);
}

/* The touches in which the body is the second, so that each is drawn once. */
static void draw_contacts(pen with, const pila_world *world, uint32_t id) {
    const pila_graph *graph = &world->state.graph;
    with = pen_moved(with, collider_of(world, id)->transform.position, rotor_identity(),
                     CONTACT_COLOUR);
    for (pila_edge edge = pila_edges_of(graph, id); pila_edges_next(graph, &edge);) {
        const manifold *held = manifold_of(world, edge.index);
        if (!edge.is_b || !(edge.pair->flags & PAIR_CONTACT) ||
            !manifold_touches(held, edge.pair->flags & PAIR_REPORTED, world->metre))
            continue;
        frame f = frame_of(held->geometry.normal);
        for (int i = 0; i < POINTS && point_in_use(held->cached.separations[i]); i++) {
            vec point = vec_add(held->geometry.anchor_b, offset_of_arm(&f, held->geometry.arms[i]));
            draw_line(&with, point, vec_add_scaled(point, f.normal, NORMAL_LENGTH * world->metre));
        }
    }
}

static void draw_bodies(pen with, const pila_world *world, uint32_t what) {
    with = pen_moved(with, vec_zero(), rotor_identity(), BOUNDS_COLOUR);
    for (uint32_t id = 0; id < world->state.graph.store.nodes.count; id++) {
        const pila_node *node = pila_world_node(world, id);
        if (node->tile == NONE || !pila_node_has(node, BODY_ENABLED)) continue;
        if (what & PILA_DEBUG_SHAPES) draw_shape(with, world, id);
        if (what & PILA_DEBUG_CONTACTS) draw_contacts(with, world, id);
        if (what & PILA_DEBUG_BOUNDS) draw_box(&with, *bounds_of(world, id));
    }
}

pila_status PILA_N(world_draw_lines)(const public_world *world, uint32_t what,
                                     PILA_N(line_callback) *line, void *context) {
    world_call on;
    if (begin_world(&on, __func__, world) &&
        pila_check_bits(&on.call, "what", what,
                        PILA_DEBUG_SHAPES | PILA_DEBUG_CONTACTS | PILA_DEBUG_BOUNDS) &&
        (line || check_pointer(&on, "line", NULL)))
        draw_bodies((pen){.call = &on.call, .line = line, .context = context}, on.world, what);
    return end(&on);
}

/* Drawing shapes, contacts, joints and bounds as lines, through the caller's function. */
#include "calls/joint_calls.h"
#include "world/manifolds.h"

enum {
    AWAKE_COLOUR = 0xf0a030,
    ASLEEP_COLOUR = 0x708090,
    STATIC_COLOUR = 0x50b060,
    KINEMATIC_COLOUR = 0x4080f0,
    SENSOR_COLOUR = 0xf0e040,
    CONTACT_COLOUR = 0xf03030,
    JOINT_COLOUR = 0x40e0e0,
    BOUNDS_COLOUR = 0xb060d0
};

#define NORMAL_LENGTH 0.1f /* in metres */

static pen pen_moved(pen with, vec origin, rotor rotation, uint32_t colour) {
    with.origin = origin;
    with.axes = basis_of(rotation);
    with.colour = colour;
    return with;
}

static uint32_t colour_of(const pila_body_info *info) {
    if (pila_info_has(info, BODY_SENSOR)) return SENSOR_COLOUR;
    if (info->type == PILA_BODY_STATIC) return STATIC_COLOUR;
    if (info->type == PILA_BODY_KINEMATIC) return KINEMATIC_COLOUR;
    return pila_info_has(info, BODY_AWAKE) ? AWAKE_COLOUR : ASLEEP_COLOUR;
}

/* Each triangle draws its own edges. */
static void draw_surface(pen with, const solid *whole) {
    const pila_surface *surface = surface_of(whole);
    placement shape = record_of(whole->extra)->shape;
    uint32_t across = surface->field.count_x - 1,
             count = !is_height_field(surface) ? surface->triangle_count
                                               : 2 * across * (surface->field.count_z - 1);
    for (uint32_t place = 0; place < count; place++) {
        if (is_height_field(surface) && !has_cell(surface, place / 2 % across, place / 2 / across))
            continue;
        triangle face = triangle_at(surface, place);
        for (int i = 0; i < AXES; i++)
            face.corners[i] = vec_add_scaled(shape.origin.position, face.corners[i], shape.scale);
        for (int i = 0; i < (AXES == 3 ? 3 : 1); i++)
            PILA_N(pen_draw_line)(&with, face.corners[i], face.corners[(i + 1) % AXES]);
    }
}

static void draw_shape(pen with, const pila_world *world, uint32_t id) {
    solid whole = solid_of(&world->state.graph.store, id);
    if (surface_of(&whole)) {
        const body_transform *at = whole.transform;
        draw_surface(pen_moved(with, vec_add(at->position, at->remainder), at->rotation,
                               colour_of(pila_world_info(world, id))),
                     &whole);
        return;
    }
    for (uint32_t i = 0; i < part_count_of(&whole); i++) {
        piece part = piece_of(&whole, i);
        body_transform at = transform_of_piece(whole.transform, &part);
        with = pen_moved(with, vec_add(at.position, at.remainder), at.rotation,
                         colour_of(pila_world_info(world, id)));
        PILA_N(shape_type_of)(part.shape.kind)->draw(&part.shape, &with);
    }
}

/* Only the contacts in which this is the second body, so that each is drawn once. */
static void draw_contacts(pen with, const pila_world *world, uint32_t id) {
    const pila_edges *pairs = &world->state.pairs.edges;
    with = pen_moved(with, collider_of(world, id)->transform.position, rotor_identity(),
                     CONTACT_COLOUR);
    for (pila_edge edge = pila_edges_of(pairs, id); pila_edges_next(pairs, &edge);) {
        manifold held;
        if (!edge.is_b || !read_touching_manifold(world, edge.index, &held)) continue;
        frame f = frame_of(held.geometry.normal);
        for (int i = 0; i < POINTS && point_in_use(held.cached.separations[i]); i++) {
            vec point = vec_add(held.geometry.anchor_b, offset_of_arm(&f, held.geometry.arms[i]));
            PILA_N(pen_draw_line)(&with, point,
                                  vec_add_scaled(point, f.normal, NORMAL_LENGTH * world->metre));
        }
    }
}

/* Only the joints in which this is body b. */
static void draw_joints(pen with, const pila_world *world, uint32_t id) {
    const pila_joints *joints = &world->state.joints;
    with = pen_moved(with, vec_zero(), rotor_identity(), JOINT_COLOUR);
    for (pila_edge edge = pila_joints_of(joints, id); pila_edges_next(&joints->edges, &edge);) {
        if (!edge.is_b) continue;
        vec origins[2];
        for (int side = 0; side < 2; side++) {
            body_transform frame = frame_in_world(world, pila_joint_at(joints, edge.index), side);
            uint32_t own = side ? id : edge.other;
            origins[side] = frame.position;
            if (own != joints->anchor)
                PILA_N(pen_draw_line)(&with, collider_of(world, own)->transform.position,
                                      frame.position);
            for (int axis = 0; axis < AXES; axis++)
                PILA_N(pen_draw_line)(&with, frame.position,
                                      vec_add_scaled(frame.position,
                                                     basis_axis(basis_of(frame.rotation), axis),
                                                     NORMAL_LENGTH * world->metre));
        }
        PILA_N(pen_draw_line)(&with, origins[0], origins[1]);
    }
}

static void draw_bodies(pen with, const pila_world *world, uint32_t what) {
    with = pen_moved(with, vec_zero(), rotor_identity(), BOUNDS_COLOUR);
    for (uint32_t id = 0; id < world->state.graph.store.infos.count; id++) {
        const pila_body_info *info = pila_world_info(world, id);
        if (!pila_info_has(info, BODY_ENABLED)) continue;
        if (what & PILA_DEBUG_SHAPES) draw_shape(with, world, id);
        if (what & PILA_DEBUG_CONTACTS) draw_contacts(with, world, id);
        if (what & PILA_DEBUG_JOINTS) draw_joints(with, world, id);
        if (what & PILA_DEBUG_BOUNDS)
            PILA_N(pen_draw_box)(&with, bounds_of(world, id)->lower, bounds_of(world, id)->upper);
    }
}

pila_status PILA_N(world_draw_lines)(const public_world *world, uint32_t what,
                                     PILA_N(line_callback) *line, void *context) {
    world_call on;
    if (begin_world(&on, __func__, world) &&
        pila_check_bits(&on.call, "what", what,
                        PILA_DEBUG_SHAPES | PILA_DEBUG_CONTACTS | PILA_DEBUG_BOUNDS |
                            PILA_DEBUG_JOINTS) &&
        (line || check_pointer(&on, "line", NULL)))
        draw_bodies((pen){.call = &on.call, .line = line, .context = context}, on.world, what);
    return end(&on);
}

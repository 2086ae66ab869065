/* A kinematic drum of hulls that turns about z, and tumbles bodies of every convex shape. */
#include "scenes/builders.h"
#include "scenes/rocks.h"
#include "scenes/turning.h"

enum { STAVES = 32, STAVES_TO_A_LIFTER = 4, PEBBLE_CORNERS_2D = 20 };

/* No body reaches further than half the pitch from its origin. */
static const float pitch = 1.1f, thickness = 1, lifter_height = 0.5f, rim_speed = 3;

/* ---- The drum ---- */

/* In 2D the outline itself. */
static const scene_geometry *add_prism(scene *scene, const vec3 *outline, size_t count,
                                       float half_length) {
    vec3 points[2 * STAVES];
    for (size_t i = 0; i < count; i++) {
        points[i] = (vec3){outline[i].x, outline[i].y, -half_length};
        points[count + i] = (vec3){outline[i].x, outline[i].y, half_length};
    }
    return scene_add_hull(scene, points, scene->dimension == 2 ? count : 2 * count);
}

/* A part that lies `distance` from the axis, along its own x, when turned to this stave. */
static scene_body part_on_rim(const scene *scene, const scene_geometry *hull, int stave,
                              float distance) {
    float angle = share_of_turn((float)stave, STAVES);
    scene_body part = scene_body_default();
    scene_body_set_geometry(&part, hull, 1);
    part.motion.position = times(circle_point(angle), distance);
    if (scene->dimension == 2)
        part.motion.angle = angle;
    else
        part.motion.rotation = rotation_about_z(angle);
    return part;
}

/* Staves, some of which carry a wedge that lifts the load; and in 3D a lid on each end. `radius` is
 * to the middle of a stave's inner face. */
static const scene_geometry *add_drum(scene *scene, float radius, float half_length) {
    vec3 half_stave = circle_point(share_of_turn(0.5f, STAVES));
    float slope = half_stave.y / half_stave.x, outer = radius + thickness;
    const vec3 trapezium[] = {{0, -slope * radius, 0},
                              {thickness, -slope * outer, 0},
                              {thickness, slope * outer, 0},
                              {0, slope * radius, 0}};
    const vec3 wedge[] = {
        {-lifter_height, -0.1f, 0}, {0, -0.3f, 0}, {0, 0.3f, 0}, {-lifter_height, 0.1f, 0}};
    const scene_geometry *stave = add_prism(scene, trapezium, 4, half_length);
    const scene_geometry *lifter = add_prism(scene, wedge, 4, half_length);
    scene_body parts[STAVES + STAVES / STAVES_TO_A_LIFTER + 2];
    size_t count = 0;
    for (int i = 0; i < STAVES; i++) parts[count++] = part_on_rim(scene, stave, i, radius);
    for (int i = 0; i < STAVES; i += STAVES_TO_A_LIFTER)
        parts[count++] = part_on_rim(scene, lifter, i, radius);
    if (scene->dimension == 2) return scene_add_compound(scene, parts, count);

    vec3 rim[STAVES];
    for (int i = 0; i < STAVES; i++)
        rim[i] = times(circle_point(share_of_turn((float)i + 0.5f, STAVES)), outer / half_stave.x);
    const scene_geometry *lid = add_prism(scene, rim, STAVES, 0.5f * thickness);
    for (int side = -1; side <= 1; side += 2) {
        parts[count] = part_on_rim(scene, lid, 0, 0);
        parts[count++].motion.position.z = (float)side * (half_length + 0.5f * thickness);
    }
    return scene_add_compound(scene, parts, count);
}

/* ---- Its load ---- */

typedef struct load {
    const scene_geometry *rocks[ROCK_KINDS], *pebble;
    generator random;
} load;

/* The many-sided hull. In 2D its corners are spaced evenly around an ellipse. */
static const scene_geometry *add_pebble(scene *scene, generator *random) {
    if (scene->dimension == 3) return add_rock(scene, ROCK_MOST_CORNERS, random);
    vec3 corners[PEBBLE_CORNERS_2D];
    for (int i = 0; i < PEBBLE_CORNERS_2D; i++) {
        corners[i] = circle_point(share_of_turn((float)i, PEBBLE_CORNERS_2D));
        corners[i].y *= 0.8f;
    }
    return scene_add_hull(scene, corners, PEBBLE_CORNERS_2D);
}

/* Of every 11 bodies one is a pebble, and each other shape has two. In 2D a rock takes the place of
 * the cylinder. */
static scene_body make_body(load *load, size_t index, int dimension) {
    static const scene_shape shapes[] = {SCENE_BOX, SCENE_SPHERE, SCENE_CAPSULE, SCENE_CYLINDER,
                                         SCENE_HULL};
    float size = random_between(&load->random, 0.8f, 1);
    scene_body body = scene_body_default();
    body.shape = shapes[index % 11 % 5];
    body.half = times((vec3){0.3f, 0.3f, 0.3f}, size);
    body.half_height = 0.25f * size;
    body.radius = (body.shape == SCENE_CAPSULE ? 0.25f : 0.4f) * size;
    if (index % 11 == 10)
        scene_body_set_geometry(&body, load->pebble, 0.54f * size);
    else if (body.shape == SCENE_HULL || (body.shape == SCENE_CYLINDER && dimension == 2))
        scene_body_set_geometry(&body, load->rocks[index % ROCK_KINDS], 0.35f * size);
    turn_at_random(&body.motion, dimension, &load->random);
    return body;
}

/* The bodies start on the points of a grid that lie within `reach` pitches of the axis. This is how
 * many pitches a row of those runs to each side. */
static int half_row(int reach, int row) {
    int half = reach;
    while (half * half + row * row > reach * reach) half--;
    return half;
}

static int slice_count(int dimension, int reach) { return dimension == 2 ? 1 : reach; }

static size_t capacity(int dimension, int reach) {
    size_t points = 0;
    for (int row = -reach; row <= reach; row++) points += (size_t)(2 * half_row(reach, row) + 1);
    return points * (size_t)slice_count(dimension, reach);
}

/* The drum is the smallest that holds the bodies, and its inside comes down to a height of 0. */
void scene_build_drum(scene *scene, size_t count) {
    int dimension = scene->dimension, reach = 2;
    while (capacity(dimension, reach) < count) reach++;
    int slices = slice_count(dimension, reach);
    float radius = pitch * ((float)reach + 0.5f) + lifter_height;
    float hub_height = radius / circle_point(share_of_turn(0.5f, STAVES)).x;

    scene_body drum = scene_body_default();
    drum.type = PILA_BODY_KINEMATIC;
    scene_body_set_geometry(&drum, add_drum(scene, radius, 0.5f * pitch * (float)slices), 1);
    drum.motion.position.y = hub_height;
    drum.motion.spin.z = rim_speed / radius;
    scene_add(scene, drum);

    load load = {.random = {scene->seed}};
    add_rock_kinds(scene, &load.random, load.rocks);
    load.pebble = add_pebble(scene, &load.random);
    size_t made = 0;
    for (int row = -reach; row <= reach; row++) {
        int half = half_row(reach, row);
        for (int i = 0; i < (2 * half + 1) * slices && made < count; i++) {
            int column = i / slices - half;
            scene_body body = make_body(&load, made++, dimension);
            body.motion.position = (vec3){pitch * (float)column, hub_height + pitch * (float)row,
                                          centred((size_t)(i % slices), (size_t)slices, pitch)};
            scene_add(scene, body);
        }
    }
}

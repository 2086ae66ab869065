/* The columns of a scene file: their names, units and ranges. */
#include "files/columns.h"

#include "files/text.h"

#include <ctype.h>
#include <pila/limits.h>
#include <string.h>
#include <strings.h>

#define AT(field) offsetof(scene_body, field)
#define WITHIN(limit) -(limit), (limit)
#define HALF_SIZE PILA_MIN_HALF_SIZE, PILA_MAX_HALF_SIZE

enum {
    BOX = 1 << SCENE_BOX,
    SPHERE = 1 << SCENE_SPHERE,
    CAPSULE = 1 << SCENE_CAPSULE,
    CYLINDER = 1 << SCENE_CYLINDER
};

const column columns[COLUMN_COUNT] = {
    {"type", "", .kind = COLUMN_TYPE},
    {"shape", "", .kind = COLUMN_SHAPE},
    {"half_x", "m", AT(half.x), HALF_SIZE, .shapes = BOX},
    {"half_y", "m", AT(half.y), HALF_SIZE, .shapes = BOX},
    {"half_z", "m", AT(half.z), HALF_SIZE, .only_in = 3, .shapes = BOX},
    {"radius", "m", AT(radius), HALF_SIZE, .shapes = SPHERE | CAPSULE | CYLINDER},
    {"half_height", "m", AT(half_height), 0, PILA_MAX_HALF_SIZE, .shapes = CAPSULE | CYLINDER},
    {"x", "m", AT(motion.position.x), WITHIN(PILA_MAX_COORDINATE), .only_in = 0},
    {"y", "m", AT(motion.position.y), WITHIN(PILA_MAX_COORDINATE), .only_in = 0},
    {"z", "m", AT(motion.position.z), WITHIN(PILA_MAX_COORDINATE), .only_in = 3},
    {"qx", "", AT(motion.rotation.x), WITHIN(1.01f), .only_in = 3},
    {"qy", "", AT(motion.rotation.y), WITHIN(1.01f), .only_in = 3},
    {"qz", "", AT(motion.rotation.z), WITHIN(1.01f), .only_in = 3},
    {"qw", "", AT(motion.rotation.w), WITHIN(1.01f), .only_in = 3},
    /* A little over a turn, so that most angles in degrees are caught. */
    {"angle", "rad", AT(motion.angle), WITHIN(6.3f), .only_in = 2},
    {"vx", "m/s", AT(motion.velocity.x), WITHIN(PILA_MAX_SPEED), .only_in = 0},
    {"vy", "m/s", AT(motion.velocity.y), WITHIN(PILA_MAX_SPEED), .only_in = 0},
    {"vz", "m/s", AT(motion.velocity.z), WITHIN(PILA_MAX_SPEED), .only_in = 3},
    {"wx", "rad/s", AT(motion.spin.x), WITHIN(PILA_MAX_SPIN), .only_in = 3},
    {"wy", "rad/s", AT(motion.spin.y), WITHIN(PILA_MAX_SPIN), .only_in = 3},
    {"wz", "rad/s", AT(motion.spin.z), WITHIN(PILA_MAX_SPIN), .only_in = 0},
    {"density", "kg/m", AT(density), 0, PILA_MAX_MASS, .only_in = 0},
    {"mass", "kg", AT(mass), 0, PILA_MAX_MASS, .only_in = 0},
    {"friction", "", AT(friction), 0, PILA_MAX_FACTOR, .only_in = 0},
    {"restitution", "", AT(restitution), 0, 1, .only_in = 0},
    {"linear_damping", "1/s", AT(linear_damping), 0, PILA_MAX_FACTOR, .only_in = 0},
    {"angular_damping", "1/s", AT(angular_damping), 0, PILA_MAX_FACTOR, .only_in = 0},
    {"gravity_scale", "", AT(gravity_scale), WITHIN(PILA_MAX_FACTOR), .only_in = 0},
    /* From version 2. */
    {"rolling_resistance", "", AT(rolling_resistance), 0, PILA_MAX_FACTOR, .only_in = 0},
    {"surface_vx", "m/s", AT(surface_velocity.x), WITHIN(PILA_MAX_SPEED), .only_in = 0},
    {"surface_vy", "m/s", AT(surface_velocity.y), WITHIN(PILA_MAX_SPEED), .only_in = 0},
    {"surface_vz", "m/s", AT(surface_velocity.z), WITHIN(PILA_MAX_SPEED), .only_in = 3}};

static const char *const type_words[] = {"dynamic", "static", "kinematic"};
/* Those after "cylinder" are written in a final state, and never read. */
static const char *const shape_words[SCENE_SHAPE_COUNT] = {
    "box", "sphere", "capsule", "cylinder", "hull", "compound", "surface"};

static const char *skip_filler(const char *text, const char *filler) {
    for (;;) {
        size_t length = *text && strchr(filler, *text) ? 1 : text_space_length(text);
        if (length == 0) return text;
        text += length;
    }
}

/* Where `text` goes on after `word`, or NULL if it does not start with it. */
static const char *match(const char *text, const char *word, const char *filler) {
    for (;; text++, word++) {
        text = skip_filler(text, filler);
        word = skip_filler(word, filler);
        if (!*word) return text;
        if (tolower((unsigned char)*text) != *word) return NULL;
    }
}

const column *column_find(const char *heading) {
    for (const column *column = columns; column < columns + COLUMN_COUNT; column++) {
        const char *rest = match(heading, column->name, "_-.#");
        if (rest && (!*rest || *rest == '(' || *rest == '[')) return column;
    }
    return NULL;
}

bool column_is_unit(const column *column, const char *text) {
    const char *rest = match(skip_filler(text, "(["), column->unit, "");
    const char *ending = column->offset == AT(density) ? ")]^23\u00b2\u00b3"
                         : *column->unit               ? ")]-"
                                                       : ")]-1";
    return rest && !*skip_filler(rest, ending);
}

bool column_has_unit(const column *column, const char *heading) {
    const char *bracket = strpbrk(heading, "([");
    return !bracket || column_is_unit(column, bracket);
}

bool column_fits_dimension(const column *column, int dimension) {
    return column->only_in == 0 || column->only_in == dimension;
}

bool column_fits_shape(const column *column, scene_shape shape) {
    return column->shapes == 0 || (column->shapes >> shape & 1);
}

int column_read_word(const column *column, const char *word) {
    const char *const *words = column->kind == COLUMN_TYPE ? type_words : shape_words;
    int last = column->kind == COLUMN_TYPE ? PILA_BODY_KINEMATIC : SCENE_CYLINDER;
    for (int i = 0; i <= last; i++)
        if (strcasecmp(word, words[i]) == 0) return i;
    return column->kind == COLUMN_SHAPE && strcasecmp(word, "circle") == 0 ? SCENE_SPHERE : -1;
}

const char *column_word(const column *column, const scene_body *body, int dimension) {
    if (column->kind == COLUMN_TYPE) return type_words[body->type];
    return dimension == 2 && body->shape == SCENE_SPHERE ? "circle" : shape_words[body->shape];
}

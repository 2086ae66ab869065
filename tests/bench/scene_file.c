/* Scene files: the same bits back, files as people save them, and errors that say where. */
#include "files/scene_file.h"
#include "files/number.h"
#include "scenes/random.h"
#include "scenes/sim.h"
#include "support/check.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

static char heard[4096];

static void hear(void *context, bool is_error, const char *message) {
    (void)context;
    size_t used = strlen(heard);
    snprintf(heard + used, sizeof heard - used, "%s: %s\n", is_error ? "error" : "warning",
             message);
}

static bool parse(scene *scene, const void *bytes, size_t size) {
    heard[0] = '\0';
    return scene_parse(scene, bytes, size, 0, (listener){hear, NULL});
}

static void assert_heard(const char *words) {
    if (!strstr(heard, words)) fail_at(__FILE__, __LINE__, "'%s' is not in: %s", words, heard);
}

/* Every text below spells these two bodies. */
static void assert_reads_as_clean(const void *bytes, size_t size) {
    scene scene;
    if (!parse(&scene, bytes, size)) fail_at(__FILE__, __LINE__, "%s", heard);
    assert_count(scene.dimension, 2);
    assert_count(scene.count, 2);
    assert_count(scene.bodies[0].shape, SCENE_BOX);
    assert_count(scene.bodies[1].shape, SCENE_SPHERE);
    assert_near(scene.bodies[0].motion.position.x, -0.5, 0);
    assert_near(scene.bodies[1].motion.position.x, 1.125, 0);
    assert_near(scene.bodies[0].density, 1000, 0);
    assert_near(scene.bodies[1].density, 7800, 0);
    scene_free(&scene);
}

static const char clean[] = "shape,x,density\nbox,-0.5,\ncircle,1.125,7800\n";

TEST(files_as_people_save_them_read_like_a_clean_one) {
    const char *const texts[] = {
        clean,
        "\xef\xbb\xbfshape,x,density\r\nbox,-0.5,\r\ncircle,1.125,7800\r\n\x1a",
        "shape,x,density\rbox,-0.5,\rcircle,1.125,7800",
        "shape;x;density\nbox;-0,5;\ncircle;1,125;7800\n",
        "sep=;\nshape;x;density\nbox;-0,5;1 000\ncircle;1,125;7.800,0\n",
        "shape\tx\tdensity\nbox\t-0.5\t\ncircle\t1.125\t7800\n",
        "shape,x,density\nbox,\"-0,5\",\ncircle,\"1,125\",7800\n",
        "shape,x,density\nbox,-0.5,\"1,000\"\ncircle,1.125,\"7,800\"\n",
        "DENSITY, Shape ,X (m)\n, BOX , \u22120.5\n7.8E+03,\u00a0Sphere\u00a0,+1.125\n",
        "\"My scene, x\n\n,,\nshape,x,density,,\n\nbox,-.5,,,\n , ,\ncircle,1.125,7800,,\n\n",
        "# shape,x,density\nbox,-0.5,\n# a comment, with x\nshape,x,density\ncircle,1.125,7800\n",
        "\"shape\",x,\"density [kg/m^2]\"\nbox,\"-0.5\",\"\"\n\"circle\",1.125,\"7800\"\n",
        "radius,x,density\n,-0.5,\n0.5,1.125,7800\n",
        "half_x,radius,x,density\nm,-,m,kg/m\u00b2\n0.5,,-0.5,\n,0.5,1.125,7800\n",
        "shape;x;density;friction\n-;[m];(kg/m^2);1\nbox;-0,5;;\ncircle;1,125;7800;\n",
        "shape,x,density\n\n,m,\nbox,-0.5,\nshape,x,density\ntext,M,kg/m2\ncircle,1.125,7800\n"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        describe_case("%s", texts[i]);
        assert_reads_as_clean(texts[i], strlen(texts[i]));
        assert_string_equal(heard, "");
    }
}

/* `text` is in UTF-8. Returns the size. */
static size_t encode(const char *text, const char *encoding, char *bytes, size_t room) {
    iconv_t converter = iconv_open(encoding, "UTF-8");
    char *in = (char *)text, *out = bytes;
    size_t left = strlen(text);
    assert_count(iconv(converter, &in, &left, &out, &room), 0);
    iconv_close(converter);
    return (size_t)(out - bytes);
}

/* Detectors of encodings are misled by tabs, by short cells and by titles in other scripts. */
TEST(unicode_reads_with_and_without_a_mark_however_the_file_starts) {
    const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
    const char *const starts[] = {"", "\ufeff", "\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\r\n",
                                  "\u4e00\u89a7\u3000\U0001f9f1\n", "\ufeff\u0421\u0446\u0435\n"};
    char text[128], bytes[4 * sizeof text];
    for (int e = 0; e < COUNT_OF(encodings); e++) {
        for (int s = 0; s < COUNT_OF(starts); s++) {
            describe_case("%s, start %d", encodings[e], s);
            snprintf(text, sizeof text, "%s%s", starts[s], clean);
            assert_reads_as_clean(bytes, encode(text, encodings[e], bytes, sizeof bytes));
        }
        scene scene;
        assert_that(
            parse(&scene, bytes, encode("x\ty\n1\t2\n", encodings[e], bytes, sizeof bytes)));
        assert_near(scene.bodies[0].motion.position.y, 2, 0);
        scene_free(&scene);
    }
}

TEST(windows_1252_reads_with_its_own_characters_and_with_the_bytes_that_it_lacks) {
    const char text[] = "\x81\nshape;x;density (kg/m\xb2)\nbox;-0,5;1\xa0"
                        "000\ncircle;1,125;7800\n";
    const char swiss[] = "shape;x;density\nbox;-0.5;\ncircle;1.125;7\x92"
                         "800\n";
    assert_reads_as_clean(text, strlen(text));
    assert_reads_as_clean(swiss, strlen(swiss));
}

TEST(cylinders_and_materials_reach_the_world) {
    const char text[] =
        "shape,radius,half_height,rolling_resistance,surface_vx,surface_vy,surface_vz\n"
        "Cylinder,0.25,2,0.125,1,-2,3\n,0.25,2,,,,\n";
    scene scene;
    sim sim;
    pila_settings settings = sim_settings_default();
    pila3_body_def def;
    pila3_shape_info shape;
    assert_that(parse(&scene, text, strlen(text)));
    assert_count(scene.bodies[1].shape, SCENE_CAPSULE); /* as in version 1 */
    assert_ok(sim_create(&sim, &scene, &settings));
    assert_ok(pila3_body_get_def(sim.solid, sim.bodies[0], &def));
    assert_ok(pila3_shape_get_info(def.shape, &shape));
    assert_count(shape.kind, PILA_SHAPE_CYLINDER);
    assert_near(def.mass, 1000 * 3.14159265 * 0.25 * 0.25 * 4, 0.01);
    assert_near(def.rolling_resistance, 0.125, 0);
    assert_memory_equal(&def.surface_velocity, (&(pila_vec3){1, -2, 3}), sizeof(pila_vec3));
    sim_destroy(&sim);
    scene_free(&scene);
}

TEST(what_is_ignored_is_named_in_a_warning) {
    const char *const cases[][2] = {
        {"shape,x,density,Gr\xf6\xdf"
         "e\nbox,-0.5,,5\" wide\ncircle,1.125,7800,\"two\nlines\"\n",
         "warning: line 1: column 4, 'Gr\u00f6\u00dfe'"},
        {"shape,x,density\nbox,-0.5\ncircle,1.125,7800\n", "warning: line 2: the row ends after 2"},
        {"name,shape,x,density\n#1,box,-0.5,\nballs,,,\n#2,circle,1.125,7800\n", "warning: line 3"},
        {"name,shape,x,density\na,box,-0.5,\nb,circle,1.125,7800\nTotal,,0.625,7800\n",
         "warning: line 4"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        describe_case("%s", cases[i][0]);
        assert_reads_as_clean(cases[i][0], strlen(cases[i][0]));
        assert_heard(cases[i][1]);
    }
}

TEST(what_is_wrong_or_ambiguous_gets_its_line_column_and_cause) {
    const char *const cases[][2] = {
        {"", "the file is empty"},
        {"1,2,3\n4,5,6\n", "is a header"},
        {"Title\nx,y\n", "line 2: no body"},
        {"x,y,X\n1,2,3\n", "line 1, column 3 (x): column 1 has this name too"},
        {"x,angle (deg)\n1,2\n", "line 1, column 2 (angle): 'angle (deg)' gives another unit"},
        {"x (mm),y\n1,2\n", "line 1, column 1 (x): 'x (mm)' gives another unit"},
        {"z,angle\n1,2\n", "line 1, column 2 (angle): this column is for 2D"},
        {"x,angle\n1,45\n", "line 2, column 2 (angle): 45 is outside the range"},
        {"x,y\r\n\r\n1,2\r\n3,four\r\n", "line 4, column 2 (y): 'four' is not a number"},
        {"x,note\n1,\"a\nb\"\nnan,c\n", "line 4, column 1 (x): 'nan' is not a number"},
        {"x,y\n0x10,1\n", "'0x10' is not a number"},
        {"x,y\n1 2,1\n", "'1 2' is not a number"},
        {"x,y\n1e99,1\n", "line 2, column 1 (x): 1e99 is outside the range"},
        {"x;y\n1;1,250\n", "line 2, column 2 (y): '1,250' may have decimals or thousands"},
        {"x;y\n1;1.250\n", "'1.250' may have"},
        {"x,y\n1,\"1,250\"\n", "'1,250' may have"},
        {"x;y;vx\n0,5;0.5;1.250\n", "'1.250' may have"},
        {"x,y\n0,5,1,5\n", "line 2: column 3 holds '1', but the header has only 2"},
        {"x,note\n1,\"a\n2,b\n3,\"c\"\n", "line 2: a quote opens here"},
        {"x,shape\n1,\x1b[1mcone\n", "line 2, column 2 (shape): '?[1mcone' is not box"},
        {"radius,half_x\n1,1\n", "line 2, column 1 (radius): the row has the sizes of two shapes"},
        {"half_x,radius\nm,mm\n1,\n", "line 2, column 2 (radius): 'mm' is not this column's unit"},
        {"half_x,radius\ncm,cm\n1,\n", "line 2, column 1 (half_x): 'cm' is not this column's unit"},
        {"x,angle\nm,deg\n1,2\n", "line 2, column 2 (angle): 'deg' is not this column's unit"},
        {"x,y\nm,3\n", "line 2, column 2 (y): '3' is not this column's unit"},
        {"x,y\nm,m\n", "line 1: no body"},
        {"half_x,radius\n1,\nm,m\n", "line 3, column 1 (half_x): 'm' is not a number"},
        {"shape,x\ncylinder,1\n", "line 2, column 1 (shape): a cylinder is for 3D"},
        {"shape,z,half_height\ncylinder,1,0\n", "line 2: a cylinder's half_height is at least"},
        {"shape,z\nhull,1\n", "'hull' is not box"},
        {"x,rolling_resistance\n1,-1\n", "column 2 (rolling_resistance): -1 is outside the range"},
        {"x,half_y\n1,-1\n", "line 2, column 2 (half_y): -1 is outside the range"},
        {"x,qz\n1,0.7\n", "line 2: the rotation"},
        {"x,density\n1,0\n", "line 2: the mass that density and size give is 0 kg"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        describe_case("%s", cases[i][0]);
        scene scene;
        assert_that(!parse(&scene, cases[i][0], strlen(cases[i][0])));
        assert_count(scene.count, 0);
        assert_heard(cases[i][1]);
    }
    scene scene;
    assert_that(!parse(&scene, "PK\3\4\24\0\0\0\10", 9));
    assert_heard("not text");
}

TEST(every_finite_float_is_written_and_read_back_to_its_bits) {
    generator random = {1};
    for (int i = 0; i < 20000; i++) {
        union {
            uint32_t bits;
            float value;
        } in = {i == 0 ? 0x80000000u : (uint32_t)random_bits(&random)}, out;
        if (!isfinite(in.value)) continue;
        char text[32];
        number_write(in.value, text, sizeof text);
        describe_case("%s", text);
        assert_count(number_read(text, MARK_POINT, &out.value), NUMBER_OK);
        assert_count(out.bits, in.bits);
    }
}

static void assert_same_body(const scene_body *a, const scene_body *b, int dimension) {
    pila_vec3 first = scene_body_extent(a), second = scene_body_extent(b);
    assert_that(a->type == b->type && a->shape == b->shape && a->density == b->density);
    assert_memory_equal(&a->motion, &b->motion, sizeof a->motion);
    assert_near(a->rolling_resistance, b->rolling_resistance, 0);
    assert_memory_equal(&a->surface_velocity, &b->surface_velocity, sizeof(pila_vec3));
    assert_memory_equal(&first, &second, (size_t)dimension * sizeof(float));
}

TEST(a_saved_scene_reads_back_to_the_same_bits) {
    const char *const names[] = {"mixed", "stirred", "bricks", "pyramid"};
    for (int i = 0; i < 2 * COUNT_OF(names); i++) {
        scene saved, read;
        describe_case("%s in %dD", names[i / 2], 2 + i % 2);
        assert_that(scene_build(&saved, scene_find(names[i / 2]), 2 + i % 2, 40));
        scene_body *last = &saved.bodies[saved.count - 1];
        last->shape = saved.dimension == 3 ? SCENE_CYLINDER : SCENE_CAPSULE;
        last->rolling_resistance = 0.1f;
        last->surface_velocity = (pila_vec3){0.7f, -0.3f, saved.dimension == 3 ? 0.2f : 0};
        char *text;
        size_t size;
        FILE *file = open_memstream(&text, &size);
        scene_write(&saved, file);
        fclose(file);
        assert_that(parse(&read, text, size));
        assert_count(read.dimension, saved.dimension);
        assert_count(read.count, saved.count);
        for (size_t b = 0; b < saved.count; b++)
            assert_same_body(&saved.bodies[b], &read.bodies[b], saved.dimension);
        free(text);
        scene_free(&saved);
        scene_free(&read);
    }
}

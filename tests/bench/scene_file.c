/* Scene files: the same bits back, files as people save them, and errors that say where. */
#include "files/scene_file.h"
#include "files/number.h"
#include "scenes/random.h"
#include "support/check.h"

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
        "radius,x,density\n,-0.5,\n0.5,1.125,7800\n"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        describe_case("%s", texts[i]);
        assert_reads_as_clean(texts[i], strlen(texts[i]));
        assert_string_equal(heard, "");
    }
}

TEST(wide_encodings_read_with_and_without_a_mark) {
    for (int form = 0; form < 8; form++) {
        size_t unit = form & 1 ? 4 : 2, size = 0;
        bool is_big_endian = form & 2;
        unsigned char bytes[4 * sizeof clean + 4];
        describe_case("form %d", form);
        for (int i = form & 4 ? -1 : 0; i < (int)strlen(clean); i++)
            for (size_t b = 0; b < unit; b++) {
                unsigned code = i < 0 ? 0xfeffu : (unsigned)clean[i];
                bytes[size++] = (unsigned char)(code >> 8 * (is_big_endian ? unit - 1 - b : b));
            }
        assert_reads_as_clean(bytes, size);
    }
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
    assert_memory_equal(&first, &second, (size_t)dimension * sizeof(float));
}

TEST(a_saved_scene_reads_back_to_the_same_bits) {
    const char *const names[] = {"mixed", "stirred", "bricks", "pyramid"};
    for (int i = 0; i < 2 * COUNT_OF(names); i++) {
        scene saved, read;
        describe_case("%s in %dD", names[i / 2], 2 + i % 2);
        assert_that(scene_build(&saved, scene_find(names[i / 2]), 2 + i % 2, 40));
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

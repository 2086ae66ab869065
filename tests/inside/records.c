/* `gather` and `scatter` move all of a record, and nothing beside it. */
#include "lanes/lanes.h"
#include "support/check.h"

enum { STRIDE = 40, STORED = 3 * STRIDE };

/* The middle one of three stored records is the one that moves. */
static const uint32_t middle = 1;

static void number_floats(float *stored) {
    for (int i = 0; i < STORED; i++) stored[i] = (float)(i + 1);
}

static void assert_moved_whole(const real *record, const float *scattered, int floats) {
    for (int i = 0; i < floats; i++) assert_count(record[i], STRIDE + i + 1);
    for (int i = 0; i < STORED; i++)
        assert_count(scattered[i], i >= STRIDE && i < STRIDE + floats ? i + 1 : 0);
}

#define TEST_RECORD_OF(floats)                                                                     \
    TEST(a_record_of_##floats##_floats_is_moved_whole) {                                           \
        float from[STORED], to[STORED] = {0};                                                      \
        struct {                                                                                   \
            real values[floats];                                                                   \
        } record = {{0}};                                                                          \
        number_floats(from);                                                                       \
        gather(&record, places_at(from, STRIDE, &middle));                                         \
        scatter(places_at(to, STRIDE, &middle), &record);                                          \
        assert_moved_whole(record.values, to, floats);                                             \
    }

TEST_RECORD_OF(4)
TEST_RECORD_OF(32)
TEST_RECORD_OF(36)

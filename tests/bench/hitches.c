/* A hitch is measured against the steps around it, and set beside their contacts. */
#include "measure/hitches.h"
#include "support/check.h"

enum { STEPS = 60 };

/* The second half of the run costs ten times the first, which is no hitch. */
static void fill(double *seconds, double *contacts) {
    for (int i = 0; i < STEPS; i++) {
        seconds[i] = i < STEPS / 2 ? 1 : 10;
        contacts[i] = 100 * seconds[i];
    }
}

TEST(a_hitch_with_more_contacts_does_not_hide_one_without) {
    double seconds[STEPS], contacts[STEPS];
    fill(seconds, contacts);
    seconds[10] = 8, contacts[10] = 400;
    seconds[STEPS - 1] = 60, contacts[STEPS - 1] = 500;
    hitch hitch = hitch_find(seconds, contacts, STEPS);
    assert_count(hitch.index, 10);
    assert_near(hitch.time_ratio, 8, 0);
    assert_near(hitch.contact_ratio, 4, 0);
    assert_near(hitch.unexplained_ratio, 6, 0);
}

TEST(a_lasting_rise_is_no_hitch) {
    double seconds[STEPS], contacts[STEPS];
    fill(seconds, contacts);
    hitch hitch = hitch_find(seconds, contacts, STEPS);
    assert_below(hitch.time_ratio, 2);
    assert_near(hitch.unexplained_ratio, 1, 1e-9);
}

TEST(what_cannot_be_measured_has_no_value) {
    double seconds[] = {3, 1};
    hitch hitch = hitch_find(seconds, NULL, 2);
    assert_near(hitch.time_ratio, 3, 0);
    assert_that(isnan(hitch.contact_ratio) && isnan(hitch.unexplained_ratio));
    assert_that(isnan(hitch_find(seconds, NULL, 1).time_ratio));
}

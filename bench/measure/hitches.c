/* Compares each step with the median of its neighbours. */
#include "measure/hitches.h"

#include "measure/samples.h"

#include <math.h>

static double neighbours_median(const double *values, size_t count, size_t index) {
    double neighbours[2 * HITCH_NEIGHBOURS];
    size_t found = 0, first = index > HITCH_NEIGHBOURS ? index - HITCH_NEIGHBOURS : 0;
    for (size_t i = first; i < count && i <= index + HITCH_NEIGHBOURS; i++)
        if (i != index) neighbours[found++] = values[i];
    return summarise(neighbours, found).median;
}

/* No contacts count as one, so that the ratio is finite in a world that sleeps. */
static double contact_ratio(const double *contacts, size_t count, size_t index) {
    if (!contacts) return NAN;
    return fmax(1, contacts[index]) / fmax(1, neighbours_median(contacts, count, index));
}

hitch hitch_find(const double *seconds, const double *contacts, size_t count) {
    hitch worst = {0, NAN, NAN, NAN};
    for (size_t i = 0; i < count && count > 1; i++) {
        double time = seconds[i] / neighbours_median(seconds, count, i);
        double rise = contact_ratio(contacts, count, i);
        if (contacts) worst.unexplained_ratio = fmax(worst.unexplained_ratio, time / fmax(1, rise));
        if (time <= worst.time_ratio) continue;
        worst.index = i;
        worst.time_ratio = time;
        worst.contact_ratio = rise;
    }
    return worst;
}

void hitch_report(report *report, const hitch *hitch) {
    report_count(report, "hitch_step", hitch->index + 2);
    report_number(report, "hitch_ratio", hitch->time_ratio);
    report_number(report, "hitch_contacts_ratio", hitch->contact_ratio);
    report_number(report, "unexplained_ratio", hitch->unexplained_ratio);
}

/* A line of progress on a terminal. */
#include "cli/progress.h"

#include "measure/stopwatch.h"

#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

static bool is_shown;

void progress_show(const char *task, int done, int total) {
    static double last_redraw;
    double now = seconds_now();
    if (now - last_redraw < 0.1) return;
    last_redraw = now;
    if (!isatty(STDERR_FILENO)) return;
    fprintf(stderr, "\r%s: %d of %d\033[K", task, done, total);
    is_shown = true;
}

void progress_clear(void) {
    if (is_shown) fputs("\r\033[K", stderr);
    is_shown = false;
}

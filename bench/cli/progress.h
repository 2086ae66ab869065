/* A line of progress on standard error, shown only if that is a terminal. */
#ifndef BENCH_CLI_PROGRESS_H
#define BENCH_CLI_PROGRESS_H

/* Cheap enough to call at every step: it redraws ten times a second at most. */
void progress_show(const char *task, int done, int total);
void progress_clear(void);

#endif

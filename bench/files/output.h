/* A file that is written whole or not at all. */
#ifndef BENCH_FILES_OUTPUT_H
#define BENCH_FILES_OUTPUT_H

#include <stdio.h>

typedef struct output {
    FILE *file;
    const char *path;
    char *draft_path; /* NULL if `path` is written in place */
} output;

/* Fails at once if the file could not be written, so that a long run is not lost at its end. */
void output_check(const char *path);

/* Whatever is at `path` stays until `output_close` has all of the new file. Both stop the tool on
 * failure. */
output output_open(const char *path);
void output_close(output *output);

#endif

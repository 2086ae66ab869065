/* What a command found: some facts and one table, printed for people, as JSON or as CSV. */
#ifndef BENCH_CLI_REPORT_H
#define BENCH_CLI_REPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

typedef enum report_format { FORMAT_TABLE, FORMAT_JSON, FORMAT_CSV } report_format;

typedef struct report_cell {
    const char *key;
    char *value; /* for programs; NULL if there is none */
    char *shown; /* for people */
    bool is_text;
} report_cell;

/* Start it zeroed but for `table_name`. Cells are facts until the first `report_row`, and every row
 * has the same keys in the same order. */
typedef struct report {
    const char *table_name;
    report_cell *cells;
    size_t count, capacity;
    size_t fact_count, row_count;
} report;

void report_row(report *report);

/* `key` must outlive the report. NULL, and a number that is not finite, stand for no value. */
void report_text(report *report, const char *key, const char *text);
void report_number(report *report, const char *key, double number);
void report_count(report *report, const char *key, size_t count);
void report_flag(report *report, const char *key, bool flag);

/* Prints the report and frees it. */
void report_print(report *report, report_format format, FILE *out);

#endif

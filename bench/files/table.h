/* The rows of a CSV text, one at a time, each with its line number. */
#ifndef BENCH_FILES_TABLE_H
#define BENCH_FILES_TABLE_H

#include <csv.h>
#include <stdbool.h>

typedef struct table {
    size_t line;       /* on which the row starts, from 1 */
    size_t cell_count; /* of the row */
    bool has_open_quote;

    struct csv_parser parser;
    const char *next, *end;
    size_t next_line;
    bool is_row_done;
    char *characters; /* the row's cells, each ended by a zero */
    size_t character_count, character_capacity;
    size_t *starts;
    size_t start_capacity;
} table;

/* The text has `size` bytes, starts on line `line`, and must outlive the table. */
void table_open(table *table, const char *text, size_t size, size_t line, char delimiter);
void table_close(table *table);

/* False at the end, and at a quote that is not properly closed. */
bool table_next_row(table *table);

/* Without the spaces around it. Empty past the row's end. */
const char *table_cell(const table *table, size_t index);

#endif

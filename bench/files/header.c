/* Tries each early line with each delimiter. */
#include "files/header.h"

#include "files/columns.h"
#include "files/table.h"

#include <string.h>

enum { LONGEST_HEADER = 1 << 16 };

static size_t count_known_columns(const char *start, char delimiter) {
    table table;
    table_open(&table, start, strnlen(start, LONGEST_HEADER), 1, delimiter);
    size_t known = 0;
    if (table_next_row(&table))
        for (size_t i = 0; i < table.cell_count; i++)
            known += column_find(table_cell(&table, i)) != NULL;
    table_close(&table);
    return known;
}

header_place header_find(const char *text) {
    header_place best = {0};
    size_t most_known = 0;
    for (size_t line = 1, tried = 0; *text && tried < HEADER_SEARCH_LINES; line++) {
        size_t length = strcspn(text, "\n");
        for (const char *delimiter = ",;\t|"; *delimiter && length > 0; delimiter++) {
            size_t known = count_known_columns(text, *delimiter);
            if (known <= most_known) continue;
            most_known = known;
            best = (header_place){text, line, *delimiter};
        }
        tried += length > 0;
        text += length + (text[length] == '\n');
    }
    return best;
}

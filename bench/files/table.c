/* Feeds libcsv a line at a time, so that every row knows where it stands. */
#include "files/table.h"

#include "cli/fail.h"
#include "files/text.h"

#include <stdlib.h>
#include <string.h>

void table_open(table *table, const char *text, size_t size, size_t line, char delimiter) {
    *table = (struct table){.next = text, .end = text + size, .next_line = line};
    csv_init(&table->parser, 0);
    csv_set_delim(&table->parser, (unsigned char)delimiter);
    csv_set_blk_size(&table->parser, 4096 + size / 16); /* it grows by adding, not by doubling */
}

void table_close(table *table) {
    csv_free(&table->parser);
    free(table->characters);
    free(table->starts);
}

static void add_character(table *table, char character) {
    table->characters =
        grow(table->characters, table->character_count, &table->character_capacity, 1);
    table->characters[table->character_count++] = character;
}

static void on_cell(void *cell, size_t size, void *context) {
    table *table = context;
    const char *text = cell ? cell : "";
    size_t start = table->character_count;
    for (size_t i = 0; i < size; i++) add_character(table, text[i]);
    add_character(table, '\0');
    text_trim(table->characters + start);
    table->starts = grow(table->starts, table->cell_count, &table->start_capacity, sizeof(size_t));
    table->starts[table->cell_count++] = start;
}

static void on_row(int last_character, void *context) {
    (void)last_character;
    ((table *)context)->is_row_done = true;
}

static bool feed_line(table *table) {
    const char *line_end = memchr(table->next, '\n', (size_t)(table->end - table->next));
    size_t size = (size_t)((line_end ? line_end : table->end) - table->next);
    bool is_read = csv_parse(&table->parser, table->next, size, on_cell, on_row, table) == size &&
                   csv_parse(&table->parser, "\n", 1, on_cell, on_row, table) == 1;
    if (!is_read && csv_error(&table->parser) != CSV_EPARSE) fail("out of memory");
    table->next += size + (line_end != NULL);
    table->next_line++;
    return is_read;
}

/* A stray quote within a line is taken as it stands. Once a cell runs past its line the rules are
 * strict, or one lost quote would swallow rows in silence. */
bool table_next_row(table *table) {
    if (table->next == table->end || table->has_open_quote) return false;
    table->line = table->next_line;
    table->cell_count = table->character_count = 0;
    table->is_row_done = false;
    csv_set_opts(&table->parser, CSV_REPALL_NL);
    while (feed_line(table) && !table->is_row_done && table->next < table->end)
        csv_set_opts(&table->parser, CSV_REPALL_NL | CSV_STRICT);
    table->has_open_quote = !table->is_row_done;
    return table->is_row_done;
}

const char *table_cell(const table *table, size_t index) {
    return index < table->cell_count ? table->characters + table->starts[index] : "";
}

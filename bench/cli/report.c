/* Collects a report's cells and prints them in each format. */
#include "cli/report.h"

#include "cli/fail.h"
#include "cli/progress.h"
#include "files/text.h"

#include <csv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static char *copy_of(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(allocate(size, 1), text, size);
}

static void add_cell(report *report, const char *key, const char *value, const char *shown,
                     bool is_text) {
    report->cells = grow(report->cells, report->count, &report->capacity, sizeof(report_cell));
    report_cell cell = {key, value ? copy_of(value) : NULL, copy_of(value ? shown : "-"), is_text};
    if (cell.value) text_make_printable(cell.value);
    text_make_printable(cell.shown);
    report->cells[report->count++] = cell;
    if (report->row_count == 0) report->fact_count++;
}

void report_row(report *report) { report->row_count++; }

void report_text(report *report, const char *key, const char *text) {
    add_cell(report, key, text, text, true);
}

void report_number(report *report, const char *key, double number) {
    char value[32], shown[32];
    snprintf(value, sizeof value, "%.9g", number);
    if (fabs(number) >= 1000 && fabs(number) < 1e12)
        snprintf(shown, sizeof shown, "%.0f", number);
    else
        snprintf(shown, sizeof shown, "%.*g", fabs(number) >= 1 ? 4 : 3, number);
    add_cell(report, key, isfinite(number) ? value : NULL, shown, false);
}

void report_count(report *report, const char *key, size_t count) {
    char value[32];
    snprintf(value, sizeof value, "%zu", count);
    add_cell(report, key, value, value, false);
}

void report_flag(report *report, const char *key, bool flag) {
    add_cell(report, key, flag ? "true" : "false", flag ? "yes" : "no", false);
}

static size_t column_count(const report *report) {
    return report->row_count ? (report->count - report->fact_count) / report->row_count : 0;
}

static const report_cell *row_cells(const report *report, size_t row) {
    return &report->cells[report->fact_count + row * column_count(report)];
}

/* ---- For people ---- */

static void print_label(const char *label, size_t length, int width, bool to_left, FILE *out) {
    char spaced[64];
    snprintf(spaced, sizeof spaced, "%.*s", (int)length, label);
    for (char *c = spaced; (c = strchr(c, '_'));) {
        bool divides_units = strcmp(c, "_s") == 0 || strcmp(c, "_kg") == 0;
        *c = divides_units ? '/' : ' ';
    }
    fprintf(out, "%*s", to_left ? -width : width, spaced);
}

/* A heading takes two lines, broken at the underscore nearest its middle. This is the length of the
 * first line. */
static size_t heading_break(const char *key) {
    size_t length = strlen(key), best = 0, best_width = length;
    for (size_t i = 0; i < length; i++) {
        size_t width = i > length - i - 1 ? i : length - i - 1;
        if (key[i] != '_' || width >= best_width) continue;
        best = i;
        best_width = width;
    }
    return best;
}

static const char *heading_rest(const char *key) {
    size_t first = heading_break(key);
    return first ? key + first + 1 : key;
}

static size_t longer(size_t a, size_t b) { return a > b ? a : b; }

static int column_width(const report *report, size_t column) {
    const char *key = row_cells(report, 0)[column].key;
    size_t width = longer(heading_break(key), strlen(heading_rest(key)));
    for (size_t row = 0; row < report->row_count; row++)
        width = longer(width, strlen(row_cells(report, row)[column].shown));
    return (int)width;
}

/* Lines 0 and 1 are the headings. */
static void print_table_line(const report *report, size_t line, FILE *out) {
    for (size_t column = 0; column < column_count(report); column++) {
        const report_cell *cell = &row_cells(report, line < 2 ? 0 : line - 2)[column];
        const char *rest = heading_rest(cell->key);
        int width = column_width(report, column);
        if (cell->is_text && column + 1 == column_count(report)) width = 0;
        if (column > 0) fputs("  ", out);
        if (line == 0) print_label(cell->key, heading_break(cell->key), width, cell->is_text, out);
        if (line == 1) print_label(rest, strlen(rest), width, cell->is_text, out);
        if (line >= 2) fprintf(out, "%*s", cell->is_text ? -width : width, cell->shown);
    }
    fputc('\n', out);
}

static void print_table(const report *report, FILE *out) {
    size_t width = 0;
    for (size_t i = 0; i < report->fact_count; i++)
        width = longer(width, strlen(report->cells[i].key));
    for (size_t i = 0; i < report->fact_count; i++) {
        const report_cell *cell = &report->cells[i];
        if (!cell->value) continue;
        print_label(cell->key, strlen(cell->key), (int)width, true, out);
        fprintf(out, "  %s\n", cell->shown);
    }
    if (report->row_count == 0) return;
    fputc('\n', out);
    for (size_t line = 0; line < report->row_count + 2; line++) print_table_line(report, line, out);
}

/* ---- JSON ---- */

static void print_json_member(const report_cell *cell, FILE *out) {
    fprintf(out, "\"%s\": ", cell->key);
    if (!cell->value || !cell->is_text) {
        fputs(cell->value ? cell->value : "null", out);
        return;
    }
    fputc('"', out);
    for (const char *c = cell->value; *c; c++) {
        if (*c == '"' || *c == '\\') fputc('\\', out);
        fputc(*c, out);
    }
    fputc('"', out);
}

static void print_json(const report *report, FILE *out) {
    fputs("{\n  ", out);
    for (size_t i = 0; i < report->fact_count; i++) {
        print_json_member(&report->cells[i], out);
        fputs(",\n  ", out);
    }
    fprintf(out, "\"%s\": [", report->table_name);
    for (size_t row = 0; row < report->row_count; row++) {
        fputs(row ? ",\n    {" : "\n    {", out);
        for (size_t column = 0; column < column_count(report); column++) {
            if (column > 0) fputs(", ", out);
            print_json_member(&row_cells(report, row)[column], out);
        }
        fputc('}', out);
    }
    fputs("\n  ]\n}\n", out);
}

/* ---- CSV ---- */

/* An apostrophe keeps a spreadsheet from running text as a formula. */
static void print_csv_text(const char *text, FILE *out) {
    size_t length = strlen(text);
    bool is_formula = length > 0 && strchr("=+-@", text[0]);
    char *field = allocate(length + 2, 1);
    snprintf(field, length + 2, "%s%s", is_formula ? "'" : "", text);
    csv_fwrite(out, field, strlen(field));
    free(field);
}

/* Every line repeats the facts, so that the files of several runs can be joined. */
static void print_csv_line(const report *report, size_t row, bool is_header, FILE *out) {
    for (size_t i = 0; i < report->fact_count + column_count(report); i++) {
        const report_cell *cell = i < report->fact_count
                                      ? &report->cells[i]
                                      : &row_cells(report, row)[i - report->fact_count];
        if (i > 0) fputc(',', out);
        if (is_header)
            fputs(cell->key, out);
        else if (cell->value && cell->is_text)
            print_csv_text(cell->value, out);
        else if (cell->value)
            fputs(cell->value, out);
    }
    fputc('\n', out);
}

static void print_csv(const report *report, FILE *out) {
    print_csv_line(report, 0, true, out);
    for (size_t row = 0; row < report->row_count; row++) print_csv_line(report, row, false, out);
}

void report_print(report *report, report_format format, FILE *out) {
    progress_clear();
    if (format == FORMAT_TABLE) print_table(report, out);
    if (format == FORMAT_JSON) print_json(report, out);
    if (format == FORMAT_CSV) print_csv(report, out);
    for (size_t i = 0; i < report->count; i++) {
        free(report->cells[i].value);
        free(report->cells[i].shown);
    }
    free(report->cells);
    *report = (struct report){0};
}

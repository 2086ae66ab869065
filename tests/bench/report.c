/* In every format, a user's text stays text and a missing number stays missing. */
#include "cli/report.h"
#include "support/check.h"

#include <stdlib.h>

static void assert_printed(report_format format, const char *name, const char *expected) {
    report report = {.table_name = "rows"};
    report_text(&report, "scene", name);
    for (size_t row = 0; row < 2; row++) {
        report_row(&report);
        report_count(&report, "row", row);
        report_number(&report, "step_ms", row ? NAN : -0.5);
    }
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    report_print(&report, format, file);
    fclose(file);
    assert_string_equal(text, expected);
    free(text);
}

TEST(json_escapes_quotes_and_drops_what_is_not_text) {
    assert_printed(FORMAT_JSON, "a\"\\\n\xff\u00e9",
                   "{\n  \"scene\": \"a\\\"\\\\??\u00e9\",\n  \"rows\": [\n"
                   "    {\"row\": 0, \"step_ms\": -0.5},\n"
                   "    {\"row\": 1, \"step_ms\": null}\n  ]\n}\n");
}

TEST(only_whole_characters_of_utf_8_are_printed) {
    /* A surrogate, a long form, a control code, one past the last character, and one cut short. */
    assert_printed(FORMAT_CSV, "\xed\xa0\x80|\xc0\xaf|\xc2\x9b|\xf4\x90\x80\x80|\U0001f9f1\xe2\x88",
                   "scene,row,step_ms\n"
                   "\"???|??|??|????|\U0001f9f1??\",0,-0.5\n"
                   "\"???|??|??|????|\U0001f9f1??\",1,\n");
}

TEST(csv_keeps_a_formula_from_running) {
    assert_printed(FORMAT_CSV, "=A1,\"b\"",
                   "scene,row,step_ms\n"
                   "\"'=A1,\"\"b\"\"\",0,-0.5\n"
                   "\"'=A1,\"\"b\"\"\",1,\n");
}

TEST(a_table_lines_up_and_passes_no_escape_code_to_the_terminal) {
    assert_printed(FORMAT_TABLE, "\x1b[2J",
                   "scene  ?[2J\n\n"
                   "     step\n"
                   "row    ms\n"
                   "  0  -0.5\n"
                   "  1     -\n");
}

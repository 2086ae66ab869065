/* Reads a number by trying it with each decimal mark. */
#include "files/number.h"

#include "files/text.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NUMBER = 128 };

/* Copies a number from `in` to `out`, spelt as C spells it, which is never longer. */
typedef struct speller {
    const char *in;
    char *out;
} speller;

static size_t copy_digits(speller *speller) {
    size_t count = strspn(speller->in, "0123456789");
    memcpy(speller->out, speller->in, count);
    speller->in += count;
    speller->out += count;
    return count;
}

static void copy_sign(speller *speller) {
    static const char minus[] = "\u2212";
    bool is_minus = strncmp(speller->in, minus, sizeof minus - 1) == 0;
    if (is_minus || *speller->in == '-') *speller->out++ = '-';
    speller->in += is_minus ? sizeof minus - 1 : *speller->in == '-' || *speller->in == '+';
}

static size_t group_separator_length(const char *text, char other_mark) {
    static const char apostrophe[] = "\u2019";
    if (strncmp(text, apostrophe, sizeof apostrophe - 1) == 0) return sizeof apostrophe - 1;
    return *text == other_mark || *text == '\'' ? 1 : text_space_length(text);
}

/* Thousands come in threes, after one to three digits that do not start with a zero. */
static bool copy_thousands(speller *speller, size_t leading_digits, char other_mark) {
    bool can_group =
        leading_digits >= 1 && leading_digits <= 3 && *(speller->in - leading_digits) != '0';
    for (size_t length; (length = group_separator_length(speller->in, other_mark)) > 0;) {
        speller->in += length;
        if (!can_group || copy_digits(speller) != 3) return false;
        if (*speller->in == 'e' || *speller->in == 'E') return false;
    }
    return true;
}

static bool read_with_mark(const char *text, decimal_mark mark, float *value) {
    char plain[LONGEST_NUMBER + 1];
    if (strlen(text) > LONGEST_NUMBER) return false;
    speller speller = {text, plain};
    copy_sign(&speller);
    size_t digits = copy_digits(&speller);
    if (!copy_thousands(&speller, digits, mark == MARK_POINT ? ',' : '.')) return false;
    if (*speller.in == (mark == MARK_POINT ? '.' : ',')) {
        speller.in++;
        *speller.out++ = '.';
        digits += copy_digits(&speller);
    }
    if (*speller.in == 'e' || *speller.in == 'E') {
        *speller.out++ = *speller.in++;
        copy_sign(&speller);
        if (copy_digits(&speller) == 0) return false;
    }
    *speller.out = '\0';
    if (digits == 0 || *speller.in) return false;
    if (value) *value = strtof(plain, NULL);
    return true;
}

decimal_mark number_mark(const char *text) {
    bool by_point = read_with_mark(text, MARK_POINT, NULL);
    bool by_comma = read_with_mark(text, MARK_COMMA, NULL);
    return by_point == by_comma ? MARK_NONE : by_point ? MARK_POINT : MARK_COMMA;
}

number_result number_read(const char *text, decimal_mark mark, float *value) {
    decimal_mark own = strpbrk(text, ".,") ? number_mark(text) : MARK_POINT;
    if (own == MARK_NONE && !read_with_mark(text, MARK_POINT, NULL)) return NUMBER_INVALID;
    if (own == MARK_NONE && mark == MARK_NONE) return NUMBER_AMBIGUOUS;
    return read_with_mark(text, own ? own : mark, value) ? NUMBER_OK : NUMBER_INVALID;
}

void number_write(float value, char *text, size_t size) {
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(text, size, "%.*g", digits, value);
        if (strtof(text, NULL) == value) return;
    }
}

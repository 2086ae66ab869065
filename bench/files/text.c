/* Finds a file's encoding, and makes outside text safe to print. */
#include "files/text.h"

#include "cli/fail.h"

#include <iconv.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* NULL if the bytes are not of that encoding, or hold a zero. */
static char *convert(const char *encoding, const void *bytes, size_t size) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) return NULL;
    size_t room = 3 * size;
    char *text = allocate(room + 1, 1), *in = (char *)bytes, *out = text;
    bool is_whole = size == 0 || iconv(converter, &in, &size, &out, &room) != (size_t)-1;
    iconv_close(converter);
    if (is_whole && strlen(text) == (size_t)(out - text)) return text;
    free(text);
    return NULL;
}

/* With no byte-order mark, the zero bytes of a first character in ASCII tell the encoding. */
static const char *wide_encoding(const unsigned char *b, size_t size) {
    if (size >= 4 && !b[0] && !b[1]) return "UTF-32BE";
    if (size >= 4 && !b[2] && !b[3]) return "UTF-32LE";
    if (size >= 2 && (!b[1] || (b[0] == 0xff && b[1] == 0xfe))) return "UTF-16LE";
    if (size >= 2 && (!b[0] || (b[0] == 0xfe && b[1] == 0xff))) return "UTF-16BE";
    return NULL;
}

static void tidy_lines(char *text) {
    static const char mark[] = "\xef\xbb\xbf", end_of_file = '\x1a';
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (in[0] == mark[0] && in[1] == mark[1] && in[2] == mark[2])
            in += 2;
        else if (*in == '\r' && in[1] != '\n')
            *out++ = '\n';
        else if (*in != '\r' && !(*in == end_of_file && !in[1]))
            *out++ = *in;
    }
    *out = '\0';
}

char *text_decode(const void *bytes, size_t size) {
    const char *wide = wide_encoding(bytes, size);
    char *text = convert(wide ? wide : "UTF-8", bytes, size);
    if (!text && !wide) text = convert("WINDOWS-1252", bytes, size);
    if (!text && !wide) text = convert("ISO-8859-1", bytes, size); /* which has no gaps */
    if (text) tidy_lines(text);
    return text;
}

size_t text_space_length(const char *text) {
    static const char *const wide_spaces[] = {"\u00a0", "\u2009", "\u200b", "\u202f", "\u3000"};
    if ((unsigned char)*text < 0x80) return *text == ' ' || *text == '\t' || *text == '\n';
    for (size_t i = 0; i < sizeof wide_spaces / sizeof *wide_spaces; i++)
        if (strncmp(text, wide_spaces[i], strlen(wide_spaces[i])) == 0)
            return strlen(wide_spaces[i]);
    return 0;
}

void text_trim(char *text) {
    const char *first = NULL, *end = text;
    for (const char *c = text; *c;) {
        size_t space = text_space_length(c);
        if (!space && !first) first = c;
        c += space ? space : 1;
        if (!space) end = c;
    }
    size_t length = first ? (size_t)(end - first) : 0;
    if (first) memmove(text, first, length);
    text[length] = '\0';
}

/* The bytes of the printable character that starts here, or 0. */
static size_t printable_length(const unsigned char *c) {
    static const uint32_t least[] = {0, 0, 0xa0, 0x800, 0x10000};
    if (*c < 0x80) return *c >= ' ' && *c != 0x7f;
    if (*c < 0xc0 || *c > 0xf4) return 0;
    size_t length = *c < 0xe0 ? 2 : *c < 0xf0 ? 3 : 4;
    uint32_t code = *c & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((c[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (c[i] & 0x3fu);
    }
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least[length] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

void text_make_printable(char *text) {
    while (*text) {
        size_t length = printable_length((const unsigned char *)text);
        if (length == 0) *text++ = '?';
        text += length;
    }
}

/* Turns a file's bytes into text, and makes outside text safe to print. */
#include "files/text.h"

#include "cli/fail.h"

#include <iconv.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Those that a scene file may have. Latin-1 takes the five bytes that Windows-1252 leaves out. */
static const char *const encodings[] = {"UTF-8",    "WINDOWS-1252", "ISO-8859-1", "UTF-32LE",
                                        "UTF-32BE", "UTF-16LE",     "UTF-16BE",   NULL};

/* NULL unless iconv takes every byte, and gives no zero. */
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

/* UTF-16 also converts in the wrong byte order, but then has no line ends. */
char *text_decode(const void *bytes, size_t size) {
    for (const char *const *encoding = encodings; *encoding; encoding++) {
        char *text = convert(*encoding, bytes, size);
        if (!text) continue;
        tidy_lines(text);
        if (encoding == encodings || strchr(text, '\n')) return text;
        free(text);
    }
    return NULL;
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

static bool is_printable(wchar_t code) {
    return code >= ' ' && !(code >= 0x7f && code < 0xa0) && code <= 0x10ffff;
}

void text_make_printable(char *text) {
    iconv_t converter = iconv_open("WCHAR_T", "UTF-8");
    if ((intptr_t)converter == -1) fail("this system's iconv cannot read UTF-8");
    for (char *end = text + strlen(text); text < end;) {
        wchar_t code = 0;
        char *next = text, *out = (char *)&code;
        size_t left = (size_t)(end - text), room = sizeof code;
        iconv(converter, &next, &left, &out, &room); /* which stops after one character */
        if (is_printable(code))
            text = next;
        else
            *text++ = '?';
    }
    iconv_close(converter);
}

#include "formats/scan.h"

#include "base/text.h"
#include "formats/file.h"

#include <glib.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 200 };

lp_status lp_scanner_open(lp_scanner *scanner, lp_bytes *file, lp_error *error)
{
    // DOS programs end a file with Ctrl-Z, and some pad it with zeros.
    while (file->size > 0 && (file->data[file->size - 1] == 0x1a || !file->data[file->size - 1]))
        file->data[--file->size] = 0;
    if (strlen(file->data) < file->size) return LP_REFUSE(error, "it is not plain text; save it as UTF-8");
    *scanner = (lp_scanner){ (char *)lp_text_start(file), 0 };
    return LP_OK;
}

char *lp_next_line(lp_scanner *scanner)
{
    char *line = scanner->next, *end = line + strcspn(line, "\r\n");
    if (!*line) return NULL;
    // A file that has been through two conversions has two returns before each newline.
    int ending = strncmp(end, "\r\n", 2) == 0 ? 2 : strncmp(end, "\r\r\n", 3) == 0 ? 3 : *end != 0;
    scanner->next = end + ending;
    scanner->line++;
    *end = 0;
    return line;
}

bool lp_parse_number(const char *field, double *out)
{
    char digits[64], *end;
    size_t length = strlen(field);
    if (length == 0 || length >= sizeof digits || strspn(field, "+-.,0123456789eE") != length) return false;
    // strtod wants the decimal mark of the host's locale.
    char mark = localeconv()->decimal_point[0]; // NOLINT(concurrency-mt-unsafe): it is only read
    for (size_t i = 0; i <= length; i++) digits[i] = (char)(field[i] == '.' || field[i] == ',' ? mark : field[i]);
    *out = strtod(digits, &end);
    return *end == 0;
}

const char *lp_decode_name(lp_arena *arena, const char *text)
{
    text += strspn(text, " \t");
    size_t left = strlen(text), room = LONGEST_NAME;
    while (left > 0 && strchr(" \t", text[left - 1])) left--;
    char *name = left ? LP_NEW(arena, char, room + 1) : NULL, *to = name, *from = (char *)text;
    // GLib's wrapper, since iconv itself is in the C library on some systems and a library of its own on others.
    GIConv decoder = g_iconv_open("UTF-8", lp_utf8_length(text) < 0 ? "ISO-8859-1" : "UTF-8");
    if ((intptr_t)decoder == -1) {
        arena->failed = true;
        return NULL;
    }
    if (name) (void)g_iconv(decoder, &from, &left, &to, &room); // it stops at a whole character when it is full
    (void)g_iconv_close(decoder);
    return name;
}

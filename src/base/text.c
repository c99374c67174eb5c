#include "base/text.h"

#include "base/memory.h"
#include "base/vec.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void lp_text_append(lp_text *text, const void *data, size_t size)
{
    lp_bytes *bytes = &text->bytes;
    if (text->failed) return;
    if (bytes->size + size >= text->capacity) {
        size_t capacity = 2 * (bytes->size + size) + 256;
        char *moved = lp_resize(&bytes->allocator, bytes->data, capacity);
        text->failed = !moved;
        if (!moved) return;
        bytes->data = moved;
        text->capacity = capacity;
    }
    memcpy(bytes->data + bytes->size, data, size);
    bytes->size += size;
    bytes->data[bytes->size] = 0;
}

static void put_string(lp_text *text, const char *string)
{
    lp_text_append(text, string, strlen(string));
}

static void put_exact(lp_text *text, double number)
{
    char digits[40];
    for (int precision = 15; precision <= 17; precision++) {
        (void)snprintf(digits, sizeof digits, "%.*g", precision, number == 0 ? 0 : number);
        if (strtod(digits, NULL) == number) break;
    }
    // Whatever lies between the digits is the locale's decimal mark.
    size_t whole = strspn(digits, "-+0123456789e"), mark = strcspn(digits + whole, "0123456789");
    lp_text_append(text, digits, whole);
    if (mark > 0) put_string(text, ".");
    put_string(text, digits + whole + mark);
}

static void put_rounded(lp_text *text, double number, int decimals)
{
    static const double powers[] = { 1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9 };
    double scaled = fabs(number) * powers[decimals] + 0.5;
    if (!(scaled < 0x1p63)) {
        put_exact(text, number);
        return;
    }
    uint64_t units = (uint64_t)scaled;
    bool negative = number < 0 && units > 0;
    for (; decimals > 0 && units % 10 == 0; decimals--) units /= 10;
    char digits[32], *first = digits + sizeof digits;
    for (int place = 0; units > 0 || place <= decimals; place++, units /= 10) {
        if (place == decimals && place > 0) *--first = '.';
        *--first = (char)('0' + units % 10);
    }
    if (negative) *--first = '-';
    lp_text_append(text, first, (size_t)(digits + sizeof digits - first));
}

static void put_xml(lp_text *text, const char *string)
{
    for (const char *c = string; *c; c++) {
        if (strchr("&<>\"'", *c))
            lp_text_put(text, "&#%d;", *c);
        else if (strncmp(c, "\xef\xbf\xbe", 3) == 0 || strncmp(c, "\xef\xbf\xbf", 3) == 0)
            c += 2; // XML forbids these two, and control characters, even as references
        else
            lp_text_append(text, (unsigned char)*c < 0x20 ? " " : c, 1);
    }
}

static void put_json(lp_text *text, const char *string)
{
    put_string(text, "\"");
    for (const char *c = string; *c; c++) {
        char escape[8];
        if (*c == '"' || *c == '\\') put_string(text, "\\");
        if ((unsigned char)*c >= 0x20)
            lp_text_append(text, c, 1);
        else if (snprintf(escape, sizeof escape, "\\u%04x", *c) > 0)
            put_string(text, escape);
    }
    put_string(text, "\"");
}

static void put_csv(lp_text *text, const char *string)
{
    bool quoted = string[strcspn(string, ",;\"\t\r\n")] != 0;
    if (quoted) put_string(text, "\"");
    // A spreadsheet would run a field that starts like a formula.
    if (string[0] && strchr("=+-@\t\r", string[0])) put_string(text, "'");
    for (const char *c = string; *c; c++) {
        if (*c == '"') put_string(text, "\"");
        lp_text_append(text, c, 1);
    }
    if (quoted) put_string(text, "\"");
}

static void put_color(lp_text *text, int32_t color)
{
    char digits[7] = "#";
    for (int i = 0; i < 6; i++) digits[1 + i] = "0123456789abcdef"[(color >> (20 - 4 * i)) & 15];
    lp_text_append(text, digits, sizeof digits);
}

void lp_text_put(lp_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (;; format += 2) {
        size_t plain = strcspn(format, "%");
        lp_text_append(text, format, plain);
        format += plain;
        if (!*format) break;
        switch (format[1]) {
        case '%': put_string(text, "%"); break;
        case 's': put_string(text, va_arg(arguments, const char *)); break;
        case 'x': put_xml(text, va_arg(arguments, const char *)); break;
        case 'j': put_json(text, va_arg(arguments, const char *)); break;
        case 'v': put_csv(text, va_arg(arguments, const char *)); break;
        case 'c': put_color(text, va_arg(arguments, int32_t)); break;
        case 'd': put_rounded(text, va_arg(arguments, int), 0); break;
        case 'r': put_exact(text, va_arg(arguments, double)); break;
        default: put_rounded(text, va_arg(arguments, double), format[1] - '0');
        }
    }
    va_end(arguments);
}

lp_status lp_text_finish(lp_text *text, lp_bytes *out, lp_error *error)
{
    lp_text_append(text, "", 0);
    if (text->failed) lp_bytes_free(&text->bytes);
    *out = text->bytes;
    return text->failed ? LP_OUT_OF_MEMORY(error) : LP_OK;
}

int lp_utf8_length(const char *text)
{
    static const uint32_t least[] = { 0, 0x80, 0x800, 0x10000 };
    int length = 0;
    for (const unsigned char *c = (const unsigned char *)text; *c; length++) {
        uint32_t code = *c++;
        if (code < 0x80) continue;
        if (code < 0xc0 || code >= 0xf8) return -1;
        int more = code >= 0xf0 ? 3 : code >= 0xe0 ? 2 : 1;
        code &= 0x3fU >> more;
        for (int i = 0; i < more; i++, c++) {
            if ((*c & 0xc0) != 0x80) return -1;
            code = code << 6 | (*c & 0x3f);
        }
        if (code < least[more] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) return -1;
    }
    return length;
}

static int lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
}

bool lp_same_word(const char *a, const char *b)
{
    for (; *a && lower(*a) == lower(*b); a++) b++;
    return !*a && !*b;
}

const char *lp_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

int lp_edit_distance(const char *a, const char *b)
{
    enum { LONGEST = 63 }; // letters past this are not compared
    int row[LONGEST + 1], length = 0;
    for (row[0] = 0; length < LONGEST && b[length]; length++) row[length + 1] = length + 1;
    for (int i = 0; i < LONGEST && a[i]; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= length; j++) {
            int changed = diagonal + (lower(a[i]) != lower(b[j - 1]));
            diagonal = row[j];
            row[j] = lp_min_int(changed, 1 + lp_min_int(row[j], row[j - 1]));
        }
    }
    return row[length];
}

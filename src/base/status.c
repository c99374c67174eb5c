#include "base/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Messages quote users' text, which must not be able to steer a terminal or end in half a character.
static void format_message(lp_error *message, const char *format, va_list arguments)
{
    char *text = message->text;
    size_t size = sizeof message->text;
    int length = vsnprintf(text, size, format, arguments);
    if (length < 0) text[0] = 0;
    if (length >= (int)size) {
        size_t end = size - 4;
        while (end > 0 && (text[end] & 0xc0) == 0x80) end--;
        memcpy(text + end, "...", 4);
    }
    for (char *c = text; *c; c++)
        if ((unsigned char)*c < 0x20 || *c == 0x7f) *c = '?';
}

void lp_error_set(lp_error *error, const char *format, ...)
{
    if (!error) return;
    va_list arguments;
    va_start(arguments, format);
    format_message(error, format, arguments);
    va_end(arguments);
}

void lp_error_prefix(lp_error *error, const char *format, ...)
{
    if (!error) return;
    lp_error outer, inner = *error;
    va_list arguments;
    va_start(arguments, format);
    format_message(&outer, format, arguments);
    va_end(arguments);
    lp_error_set(error, "%s%s", outer.text, inner.text);
}

void lp_tell(const lp_notices *notices, lp_notice_kind kind, const char *format, ...)
{
    if (!notices || !notices->tell) return;
    lp_error message;
    va_list arguments;
    va_start(arguments, format);
    format_message(&message, format, arguments);
    va_end(arguments);
    notices->tell(notices->user, kind, message.text);
}

enum { ROLL_TAIL = 32 }; // room for " and 1000000 more"

void lp_roll_add(lp_roll *roll, const char *name)
{
    if (roll->count++ > roll->shown) return;
    size_t used = strlen(roll->text);
    if (used + strlen(name) + 2 + ROLL_TAIL > sizeof roll->text) return;
    (void)snprintf(roll->text + used, sizeof roll->text - used, "%s%s", roll->shown ? ", " : "", name);
    roll->shown++;
}

const char *lp_roll_text(lp_roll *roll)
{
    size_t used = strlen(roll->text);
    if (roll->count > roll->shown)
        (void)snprintf(roll->text + used, sizeof roll->text - used, " and %d more", roll->count - roll->shown);
    roll->shown = roll->count;
    return roll->text;
}

// XML as a tree of elements and attributes, through Expat. Text between tags is not kept.
#ifndef LP_FORMATS_XML_H
#define LP_FORMATS_XML_H

#include "base/memory.h"

#include <string.h>

typedef struct lp_element {
    const char *tag;
    const char **attributes; // names and values in turn, and then NULL
    struct lp_element *parent, *first, *last, *next;
    int line;
} lp_element;

// The error gives the line and column. A document that declares entities is refused.
lp_status lp_xml_parse(const lp_bytes *bytes, lp_arena *arena, const lp_element **root, lp_error *error);

// NULL if it has none, or `element` is NULL.
const char *lp_attribute(const lp_element *element, const char *name);

static inline bool lp_attribute_is(const lp_element *element, const char *name, const char *value)
{
    const char *own = lp_attribute(element, name);
    return own && strcmp(own, value) == 0;
}

// The first with that tag among an element and those after it, or NULL.
const lp_element *lp_first_tagged(const lp_element *element, const char *tag);

#define LP_EACH_CHILD(child, parent, tag)                                        \
    /* NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration */              \
    for (const lp_element *child = lp_first_tagged((parent)->first, tag); child; \
         (child) = lp_first_tagged((child)->next, tag))

#endif

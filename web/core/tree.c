#include "tree.h"

#include <math.h>

// From library.js: not a number if there is no such zone.
double page_zone_offset(const char *zone, double instant);

bool look_up_zone(const char *zone, double instant, double *seconds)
{
    const double offset = page_zone_offset(zone, instant);
    if (!isnan(offset)) *seconds = offset;
    return !isnan(offset);
}

static lp_value value_of(const node *n)
{
    return (lp_value){ (lp_value_type)n->type, n->number, n->text, n->count, (void *)n };
}

static lp_value element(void *user, const lp_value *list, int index)
{
    (void)user;
    return value_of(((const node *)list->handle)->children + index);
}

static bool member(void *user, const lp_value *object, void **cursor, const char **key, lp_value *value)
{
    const node *owner = object->handle, *next = *cursor ? (const node *)*cursor + 1 : owner->children;
    (void)user;
    if (next == owner->children + owner->count) return false;
    *cursor = (void *)next;
    *key = next->key;
    *value = value_of(next);
    return true;
}

lp_document document_of(const node *root)
{
    return (lp_document){ value_of(root), element, member, .import = NULL };
}

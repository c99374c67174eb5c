// JSON as the page hands it over: JSON.parse has read it, and core.ts has laid it out as nodes.
#ifndef WEB_TREE_H
#define WEB_TREE_H

#include "lumenplan/document.h"

typedef struct node {
    double number;
    int32_t type, count; // an lp_value_type; and how many children it has
    const struct node *children;
    const char *key, *text;
} node;

lp_document document_of(const node *root);

// What the page may call.
#define EXPORTED __attribute__((used, visibility("default")))

// The page's Intl knows the time zones.
bool look_up_zone(const char *zone, double instant, double *seconds);

#endif

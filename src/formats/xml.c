#include "formats/xml.h"

#include "base/status.h"

#include <expat.h>

// A large furnished house has 5,000 elements, six deep.
enum { DEEPEST = 100, MOST_ELEMENTS = 1000000 };

typedef struct builder {
    XML_Parser parser;
    lp_arena *arena;
    lp_element *root, *open;
    const char *fault; // our own reason to stop
    int depth, elements;
} builder;

static void stop(builder *b, const char *fault)
{
    b->fault = fault;
    XML_StopParser(b->parser, XML_FALSE);
}

static const char *pack(char **to, const char *text)
{
    size_t size = strlen(text) + 1;
    *to += size;
    return memcpy(*to - size, text, size);
}

static void start_element(void *user, const char *tag, const char **attributes)
{
    builder *b = user;
    size_t count = 0, size = strlen(tag) + 1;
    for (; attributes[count]; count++) size += strlen(attributes[count]) + 1;
    lp_element *e = lp_arena_allocate(b->arena, 1, sizeof *e + (count + 1) * sizeof(char *) + size);
    if (!e || ++b->depth > DEEPEST || ++b->elements > MOST_ELEMENTS) {
        stop(b, b->depth > DEEPEST ? "elements are nested over 100 deep, the most that is read"
                                   : "there are over 1,000,000 elements, the most that are read");
        return;
    }
    e->attributes = (const char **)(e + 1);
    char *texts = (char *)(e->attributes + count + 1);
    e->tag = pack(&texts, tag);
    for (size_t i = 0; i < count; i++) e->attributes[i] = pack(&texts, attributes[i]);
    e->line = (int)XML_GetCurrentLineNumber(b->parser);
    e->parent = b->open;
    *(!b->open ? &b->root : b->open->last ? &b->open->last->next : &b->open->first) = e;
    if (b->open) b->open->last = e;
    b->open = e;
}

static void end_element(void *user, const char *tag)
{
    builder *b = user;
    (void)tag;
    if (b->fault) return;
    b->open = b->open->parent;
    b->depth--;
}

// Entities are declared in a document type's own subset. One that is only named is never fetched.
static void start_type(void *user, const char *name, const char *system, const char *public_id, int has_subset)
{
    (void)name, (void)system, (void)public_id;
    if (has_subset) stop(user, "it declares entities of its own, and none is ever expanded");
}

lp_status lp_xml_parse(const lp_bytes *bytes, lp_arena *arena, const lp_element **root, lp_error *error)
{
    builder b = { XML_ParserCreate(NULL), arena, .root = NULL };
    if (!b.parser) return LP_OUT_OF_MEMORY(error);
    XML_SetUserData(b.parser, &b);
    XML_SetElementHandler(b.parser, start_element, end_element);
    XML_SetStartDoctypeDeclHandler(b.parser, start_type);
    lp_status status = LP_OK;
    if (XML_Parse(b.parser, bytes->data, (int)bytes->size, XML_TRUE) != XML_STATUS_OK)
        status = LP_REFUSE(error, "line %d, column %d: %s; save the file again from the program that made it",
                           (int)XML_GetCurrentLineNumber(b.parser), (int)XML_GetCurrentColumnNumber(b.parser) + 1,
                           b.fault ? b.fault : XML_ErrorString(XML_GetErrorCode(b.parser)));
    XML_ParserFree(b.parser);
    *root = b.root;
    return arena->failed ? LP_OUT_OF_MEMORY(error) : status;
}

const char *lp_attribute(const lp_element *element, const char *name)
{
    for (const char *const *a = element ? element->attributes : NULL; a && *a; a += 2)
        if (a[0][0] == name[0] && strcmp(a[0], name) == 0) return a[1];
    return NULL;
}

const lp_element *lp_first_tagged(const lp_element *element, const char *tag)
{
    while (element && strcmp(element->tag, tag) != 0) element = element->next;
    return element;
}

// Assimp 5.2 passes over a line of an OBJ or MTL file that is indented or follows a byte order mark, and over a
// vertex with a number like ".5". Every later face then has the wrong corners, and it says nothing. So it is given
// a tidied copy. It also makes up the missing lines of a PLY file that is cut short.
#include "base/text.h"
#include "formats/mesh/reader.h"

#include <stdlib.h>
#include <string.h>

// Returns how many numbers it has.
static int put_vertex(lp_text *text, const char *rest)
{
    int numbers = 0;
    lp_text_append(text, "v", 1);
    while (*(rest += strspn(rest, " \t")) && *rest != '#') {
        size_t length = strcspn(rest, " \t#"), sign = *rest == '-' || *rest == '+';
        bool bare = rest[sign] == '.' || rest[sign] == ',';
        lp_text_append(text, " -", 1 + (*rest == '-'));
        lp_text_append(text, "0", bare);
        lp_text_append(text, rest + sign, length - sign);
        if (!bare && (rest[sign] < '0' || rest[sign] > '9')) return -1;
        numbers++;
        rest += length;
    }
    return numbers;
}

lp_status lp_tidy_obj(lp_bytes *file, lp_error *error)
{
    lp_scanner scanner;
    lp_text text = lp_text_on(&file->allocator);
    lp_status status = lp_scanner_open(&scanner, file, error);
    for (const char *line; status == LP_OK && (line = lp_next_line(&scanner));) {
        line += strspn(line, " \t");
        size_t length = strlen(line);
        if (line[0] == 'v' && (line[1] == ' ' || line[1] == '\t') && line[length - 1] != '\\') {
            int numbers = put_vertex(&text, line + 1);
            if (numbers != 3 && numbers != 4 && numbers != 6)
                status = LP_REFUSE(error,
                                   "line %d: this is no vertex; give x, y and z as finite numbers, and at most a "
                                   "colour after them",
                                   scanner.line);
        } else {
            lp_text_append(&text, line, length);
        }
        lp_text_append(&text, "\n", 1);
    }
    lp_bytes_free(file);
    if (status == LP_OK) return lp_text_finish(&text, file, error);
    lp_bytes_free(&text.bytes);
    return status;
}

lp_status lp_check_ply(lp_bytes *file, lp_error *error)
{
    lp_scanner scanner;
    const char *end = strstr(file->data, "end_header"), *format = strstr(file->data, "format ascii");
    if (!end || !format || format > end) return LP_OK;
    LP_TRY(lp_scanner_open(&scanner, file, error));
    double owed = 0;
    for (char *line; (line = lp_next_line(&scanner));) {
        line += strspn(line, " \t");
        if (line > end)
            owed -= *line != 0;
        else if (strncmp(line, "element ", 8) == 0)
            owed += strtod(line + 8 + strcspn(line + 8, " \t"), NULL);
    }
    if (owed <= 0) return LP_OK;
    return LP_REFUSE(error, "line %d: the file ends %.0f line%s before its header says; export it again",
                     scanner.line, owed, owed == 1 ? "" : "s");
}

// A row of a table, as people type it or a spreadsheet saves it.
#ifndef LP_FORMATS_ROW_H
#define LP_FORMATS_ROW_H

enum { LP_MOST_FIELDS = 64 };

typedef struct lp_row {
    char *fields[LP_MOST_FIELDS];
    int count;
} lp_row;

// Cuts the line up where it lies, given the fewest fields that a row has. A comment, and empty fields at the end,
// are dropped.
lp_row lp_split_row(char *line, int fewest);

#endif

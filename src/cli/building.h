// What every command does first and last: open the building as the options have it, and put out the result.
#ifndef CLI_BUILDING_H
#define CLI_BUILDING_H

#include "cli/options.h"

typedef struct building {
    const options *options;
    lp_scene *scene;
    lp_plan *plan;
    lp_level_id level;  // of --level
    lp_drawing drawing; // as the options ask for it
    lp_notices notices; // which collect in `told`
    lines told[3];      // by kind
    int printed[3];
    bool output_is_input;
    lp_weather weather; // of --weather
    lp_error error;
} building;

// Opens the building, runs `work` on it, and closes it. Returns an exit status.
int with_building(const options *o, int (*work)(building *b));

// Hands over each word of --on and --off. "all" goes first, as NULL, so that a name wins over it. Returns an exit
// status.
int each_switch_word(const options *o, int (*take)(void *user, const char *word, size_t length, bool on),
                     void *user);
bool is_named(const char *name, const char *word, size_t length);

// Applies them to the building's lamps. Returns an exit status.
int switch_lamps(building *b);

// Applies the options for the site, the time and the sky. Returns an exit status.
int set_outdoors(building *b);

// For a command that can do without the daylight: if that lacks something, it says that `what` was skipped, unless
// an option asked for it. Returns an exit status.
int check_daylight(building *b, const char *what);

// Reads up to `most` numbers that `separator` divides. Returns how many, or 0 if there is anything else.
int read_numbers(const char *text, char separator, double *numbers, int most);

bool same_file(const char *a, const char *b);

// Makes the notices of a kind part of the result, on stdout. Those that are not go to stderr at the end.
void list_notices(building *b, lp_notice_kind kind);

// For a call that made bytes: reports its failure, or writes them to `path` (NULL: stdout). Frees them.
int deliver(building *b, lp_status status, lp_bytes *bytes, const char *path);

// Reports `b->error` as a fault of the building.
int building_failed(building *b);

// Writes the picture that -o names, if it names one.
int deliver_picture(building *b);

bool is_world(const char *path);
bool wants_picture(const options *o);

// Prints users' text in a column of a table, with nothing that a terminal would act on.
void print_padded(FILE *to, const char *text, int width);
int text_width(const char *text);

#endif

// A part holds the command line that made it. Merging runs that command again, with the parts in place of the
// solve.
#include "cli/commands.h"

#include <stdlib.h>
#include <unistd.h>

// A part's words are its folder, its command, and that command's arguments.
enum { FOLDER, COMMAND, ARGUMENTS };

// Inputs are named from the shard's folder, if the building is still there. The output is named from this one.
static void enter_folder(options *o, const char *folder, lines *kept)
{
    char here[4096];
    if (!getcwd(here, sizeof here) || chdir(folder) != 0) return;
    if (access(o->building, F_OK) != 0 && chdir(here) == 0) return;
    if (!o->output || *o->output == '/') return;
    add_line(kept, "%s/%s", here, o->output);
    o->output = kept->items[kept->count - 1];
}

static int run_again(const options *own, const lp_saved_part *first, const lp_part *parts)
{
    lp_names words = first->words;
    const command *c = words.count > ARGUMENTS ? find_command(words.names[COMMAND]) : NULL;
    if (!c || !(c->bit & (LUX | YEAR)))
        return bad_input("the first part has no command of lux or year; run its shard again");
    lines line = { 0 };
    for (int i = ARGUMENTS; i < words.count; i++) add_line(&line, "%s", words.names[i]);
    for (int i = 0; i < own->words.count; i++) add_line(&line, "%s", own->words.items[i]);
    options o;
    int status = parse_options(c, line.count, line.items, &o);
    o.output = own->output;
    o.threads = own->threads;
    o.quiet = own->quiet;
    o.shard = NULL;
    o.parts = parts;
    o.part_count = own->files.count;
    if (status == EXIT_DONE) status = check_output(c, &o);
    if (status == EXIT_DONE && !o.help) enter_folder(&o, words.names[FOLDER], &line);
    if (status == EXIT_DONE && !o.help) status = with_building(&o, c->run);
    free_options(&o);
    free_lines(&line);
    return status;
}

int run_merge(const options *o)
{
    int count = o->files.count, first = 0, status = EXIT_DONE;
    lp_saved_part *saved = calloc((size_t)count, sizeof *saved);
    lp_part *parts = calloc((size_t)count, sizeof *parts);
    lp_error error;
    for (int i = 0; saved && parts && i < count && status == EXIT_DONE; i++) {
        const char *path = o->files.items[i];
        if (same_file(path, o->output))
            status = bad_usage("-o: \"%s\" is one of the inputs; give another name", o->output);
        else if (lp_part_load(path, NULL, &saved[i], &error) != LP_OK)
            status = bad_input("%s", error.text);
        else if (saved[i].part.job != saved->part.job || saved[i].part.count != saved->part.count)
            status =
                bad_input("%s: it does not belong with %s: they are of different %s; give the parts of one run",
                          path, o->files.items[0],
                          saved[i].part.count != saved->part.count ? "counts of shards"
                                                                   : "buildings, sensors, weather or options");
        parts[i] = saved[i].part;
        if (parts[i].index < parts[first].index) first = i;
    }
    if (status == EXIT_DONE)
        status = saved && parts ? run_again(o, &saved[first], parts) : bad_input("out of memory");
    for (int i = 0; saved && i < count; i++) lp_saved_part_free(&saved[i]);
    free(saved);
    free(parts);
    return status;
}

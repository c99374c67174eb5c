#include "formats/photometry/reader.h"

#include "base/text.h"
#include "base/vec.h"
#include "formats/file.h"

#include <string.h>

// NULL at the end of the file.
static char *next_word(lp_photometry *p)
{
    while (!p->rest || !*(p->rest += strspn(p->rest, p->separators)))
        if (!(p->rest = lp_next_line(&p->scanner))) return NULL;
    char *word = p->rest, *end = word + strcspn(word, p->separators);
    p->rest = end + (*end != 0);
    *end = 0;
    return word;
}

lp_status lp_take_number(lp_photometry *p, const char *what, double min, double max, double *out)
{
    const char *word = next_word(p);
    if (!word)
        return LP_REFUSE_LINE(p,
                              "the file ends before all of %s; it is cut short or its counts are wrong, so get it "
                              "again from its maker",
                              what);
    if (!lp_parse_number(word, out)) {
        const char *shown = lp_decode_name(&p->arena, word);
        return LP_REFUSE_LINE(p, "\"%.40s\" stands where %s should be; give a number", shown ? shown : "", what);
    }
    if (*out >= min && *out <= max) return LP_OK;
    return LP_REFUSE_LINE(p, "%.12g is out of range for %s; give %g to %g, or check the counts before it", *out,
                          what, min, max);
}

lp_status lp_take_count(lp_photometry *p, const char *what, int min, int max, int *out)
{
    double number = 0;
    LP_TRY(lp_take_number(p, what, min, max, &number));
    *out = (int)number;
    return *out == number ? LP_OK : LP_REFUSE_LINE(p, "%g will not do for %s; give a whole number", number, what);
}

static lp_status take_list(lp_photometry *p, const char *what, int count, double min, double max, bool rising,
                           lp_values *out)
{
    double *values = LP_NEW(&p->arena, double, count);
    if (!values) return LP_OUT_OF_MEMORY(p->error);
    for (int i = 0; i < count; i++) {
        LP_TRY(lp_take_number(p, what, min, max, &values[i]));
        if (rising && i > 0 && values[i] <= values[i - 1])
            return LP_REFUSE_LINE(
                p, "%s are out of order: %g follows %g; put them in rising order, or correct their count, %d",
                what, values[i], values[i - 1], count);
    }
    *out = (lp_values){ values, count };
    return LP_OK;
}

lp_status lp_take_numbers(lp_photometry *p, const char *what, int count, double min, double max, lp_values *out)
{
    return take_list(p, what, count, min, max, false, out);
}

lp_status lp_take_angles(lp_photometry *p, const char *what, int count, double min, double max, lp_values *out)
{
    return take_list(p, what, count, min, max, true, out);
}

// A photometer's zero drifts, so the dark side of a luminaire may read a little under it.
static lp_status scale_candela(lp_photometry *p, double scale)
{
    double *values = (double *)p->def.candela.values, least = 0, most = 0;
    for (int i = 0; i < p->def.candela.count; i++) {
        least = lp_min(least, values[i]);
        most = lp_max(most, values[i]);
        values[i] = scale * lp_max(values[i], 0);
    }
    if (-least > 0.01 * most)
        return LP_REFUSE_LINE(p, "an intensity above is %g; none can be negative, so correct it", least);
    if (most * scale == 0)
        return LP_REFUSE_LINE(p, "%s; give a luminaire that shines",
                              most ? "the flux or a multiplier is 0" : "every intensity is 0");
    if (least < 0)
        lp_tell(&p->options->notices, LP_NOTICE_ASSUMED, "0 for the slightly negative intensities in %s",
                lp_base_name(p->path));
    return LP_OK;
}

lp_status lp_take_candela(lp_photometry *p, int planes, int each, double scale)
{
    if ((int64_t)planes * each > LP_MOST_CANDELAS)
        return LP_REFUSE_LINE(p, "%d planes of %d angles are over the limit of %d values; give a coarser table",
                              planes, each, LP_MOST_CANDELAS);
    LP_TRY(lp_take_numbers(p, "the intensities", planes * each, -1e11, 1e11, &p->def.candela));
    LP_TRY(scale_candela(p, scale));
    double number;
    const char *word = next_word(p); // some files sign off with a word, such as END
    if (word && lp_parse_number(word, &number))
        return LP_REFUSE_LINE(p, "there are more numbers than %d plane%s of %d angles hold; correct the counts",
                              planes, lp_plural(planes), each);
    return LP_OK;
}

static lp_status read_file(lp_photometry *p, lp_scene *scene, lp_profile_id *out)
{
    bool ldt = lp_has_ending(p->path, ".ldt");
    lp_bytes file;
    lp_status status = lp_file_read(p->path, &p->arena.allocator, &file, p->error);
    if (status == LP_OK) status = lp_scanner_open(&p->scanner, &file, p->error);
    if (status == LP_OK) status = ldt ? lp_read_ldt(p) : lp_read_ies(p);
    if (p->arena.failed) status = LP_OUT_OF_MEMORY(p->error);
    if (status == LP_OK) status = lp_profile_add(scene, &p->def, out, p->error);
    lp_bytes_free(&file);
    return status;
}

lp_status lp_profile_load(lp_scene *scene, const char *path, const lp_load_options *options, lp_profile_id *out,
                          lp_error *error)
{
    const lp_load_options none = { 0 };
    if (!options) options = &none;
    lp_photometry p = { path, options, error, lp_arena_on(&options->allocator), .def = lp_profile_defaults() };
    p.def.from_file = true;
    *out = (lp_profile_id){ 0 };
    lp_status status = lp_file_identify(path, options, &p.arena, &p.def.id, error);
    if (status == LP_OK) *out = lp_profile_find(scene, p.def.id);
    if (status == LP_OK && !out->generation) status = read_file(&p, scene, out);
    if (status != LP_OK) lp_error_prefix(error, "%s: ", path);
    lp_arena_clear(&p.arena);
    return status;
}

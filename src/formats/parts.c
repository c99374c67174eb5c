// A shard's part as text: a few named lines, then its numbers, and a checksum to end with.
#include "base/text.h"
#include "formats/file.h"
#include "formats/scan.h"
#include "solve/shards.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define HEADING "lumenplan part "

enum { LARGEST = 2047 << 20, MOST_WORDS = 1000, LONGEST_WORD = 100000 };

static void put_hash(lp_text *text, const char *key, uint64_t hash)
{
    char digits[17];
    (void)snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    lp_text_put(text, "%s %s\n", key, digits);
}

static uint64_t checksum(const lp_part *part)
{
    return lp_hash_bytes(part->job + (uint64_t)part->index, part->numbers,
                         (size_t)part->size * sizeof *part->numbers);
}

lp_status lp_part_text(const lp_part *part, lp_names words, lp_bytes *out, lp_error *error)
{
    lp_text text = lp_text_on(&part->allocator);
    lp_text_put(&text, HEADING LP_VERSION "\nshard %d\nof %d\n", part->index + 1, part->count);
    put_hash(&text, "job", part->job);
    lp_text_put(&text, "words %d\n", words.count);
    for (int i = 0; i < words.count; i++) {
        char *escaped = g_uri_escape_string(words.names[i], "/:,+=", true);
        lp_text_put(&text, "word %s\n", escaped);
        g_free(escaped);
    }
    lp_text_put(&text, "numbers %0\n", (double)part->size);
    for (int64_t i = 0; i < part->size; i++) lp_text_put(&text, "%r\n", part->numbers[i]);
    put_hash(&text, "end", checksum(part));
    return lp_text_finish(&text, out, error);
}

// What follows the key on the next line, or "" if it has another.
static const char *value_of(lp_scanner *scanner, const char *key)
{
    const char *line = lp_next_line(scanner);
    return line && strncmp(line, key, strlen(key)) == 0 ? line + strlen(key) : "";
}

// -1 unless it is from 0 to `most`.
static int count_of(lp_scanner *scanner, const char *key, double most)
{
    double number;
    return lp_parse_number(value_of(scanner, key), &number) && number >= 0 && number <= most ? (int)number : -1;
}

// The words are kept in one block, after the pointers to them.
static bool read_words(lp_scanner *scanner, size_t size, lp_saved_part *saved)
{
    const char **names = (const char **)(void *)saved->storage.data;
    char *next = (char *)(names + MOST_WORDS);
    saved->words = (lp_names){ names, count_of(scanner, "words ", MOST_WORDS) };
    for (int i = 0; i < saved->words.count; i++) {
        char *word = g_uri_unescape_string(value_of(scanner, "word "), NULL);
        size_t length = word ? g_strlcpy(next, word, size) + 1 : SIZE_MAX;
        g_free(word);
        if (length >= size) return false;
        names[i] = next;
        next += length;
        size -= length;
    }
    return saved->words.count >= 0;
}

static lp_status read_part(lp_bytes *file, lp_saved_part *saved, lp_error *error)
{
    lp_scanner scanner;
    lp_part *part = &saved->part;
    LP_TRY(lp_scanner_open(&scanner, file, error));
    const char *version = value_of(&scanner, HEADING);
    if (!*version)
        return LP_REFUSE(error, "it is not a shard's part; give what \"lux\" or \"year\" wrote with --shard");
    if (strcmp(version, LP_VERSION) != 0)
        return LP_REFUSE(error,
                         "it is from lumenplan %.20s, and this is " LP_VERSION
                         "; run the shards and the merge with one version",
                         version);
    part->index = count_of(&scanner, "shard ", 1e9) - 1;
    part->count = count_of(&scanner, "of ", 1e9);
    part->job = strtoull(value_of(&scanner, "job "), NULL, 16);
    size_t room = file->size < LONGEST_WORD ? file->size : LONGEST_WORD;
    if (!(saved->storage.data = lp_allocate(&part->allocator, MOST_WORDS * sizeof(char *) + room)))
        return LP_OUT_OF_MEMORY(error);
    bool sound = part->index >= 0 && part->index < part->count && read_words(&scanner, room, saved) &&
                 (part->size = count_of(&scanner, "numbers ", (double)file->size / 2)) > 0;
    if (sound && !(part->numbers = lp_allocate(&part->allocator, (size_t)part->size * sizeof(double))))
        return LP_OUT_OF_MEMORY(error);
    for (int64_t i = 0; sound && i < part->size; i++)
        sound = lp_parse_number(value_of(&scanner, ""), &part->numbers[i]);
    if (sound && strtoull(value_of(&scanner, "end "), NULL, 16) == checksum(part)) return LP_OK;
    return LP_REFUSE(error, "line %d: the part is cut short or has been changed; run its shard again",
                     scanner.line);
}

lp_status lp_part_load(const char *path, const lp_allocator *allocator, lp_saved_part *out, lp_error *error)
{
    *out = (lp_saved_part){ 0 };
    if (allocator) out->part.allocator = out->storage.allocator = *allocator;
    lp_bytes file = { 0 };
    lp_status status = lp_file_read_up_to(path, LARGEST, &out->part.allocator, &file, error);
    if (status == LP_OK) status = read_part(&file, out, error);
    lp_bytes_free(&file);
    if (status == LP_OK) return LP_OK;
    lp_saved_part_free(out);
    lp_error_prefix(error, "%s: ", path);
    return status;
}

void lp_saved_part_free(lp_saved_part *saved)
{
    lp_part_free(&saved->part);
    lp_bytes_free(&saved->storage);
}

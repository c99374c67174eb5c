#include "formats/zip.h"

#include "base/text.h"
#include "formats/file.h"

#include <string.h>
#include <zip.h>

// All the entries that are read, together. A large furnished house has a twentieth of it.
enum { MOST_UNPACKED = 1 << 30 };

bool lp_is_zip(const lp_bytes *bytes)
{
    return strncmp(bytes->data, "PK", 2) == 0;
}

// A zip's directory is at its end, so in one that is cut short only the entries' own headers tell how far it got.
static lp_status refuse_damaged(const lp_bytes *bytes, const char *reason, lp_error *error)
{
    enum { NAME_LENGTH = 26, NAME = 30 }; // offsets in a local header (APPNOTE 4.3.7)
    for (size_t at = bytes->size; at-- > 0;) {
        const char *header = bytes->data + at;
        if (at + NAME > bytes->size || memcmp(header, "PK\3\4", 4) != 0) continue;
        char name[128] = "";
        size_t length = (unsigned char)header[NAME_LENGTH];
        if (header[NAME_LENGTH + 1] || length >= sizeof name || at + NAME + length > bytes->size) continue;
        for (size_t i = 0; i < length; i++)
            name[i] = (char)(header[NAME + i] >= ' ' && header[NAME + i] <= '~' ? header[NAME + i] : '?');
        return LP_REFUSE(error,
                         "the zip is damaged or cut short (%s): it ends at byte %zu, in or after the entry "
                         "\"%s\"; copy or export it again",
                         reason, bytes->size, name);
    }
    return LP_REFUSE(
        error,
        "the zip is damaged or cut short (%s): it ends at byte %zu, before any entry; copy or export it again",
        reason, bytes->size);
}

lp_status lp_zip_open(lp_zip *zip, const lp_bytes *bytes, lp_error *error)
{
    zip_error_t fault;
    zip_error_init(&fault);
    zip_source_t *source = zip_source_buffer_create(bytes->data, bytes->size, 0, &fault);
    *zip = (lp_zip){ source ? zip_open_from_source(source, ZIP_RDONLY, &fault) : NULL, bytes->allocator, 0 };
    lp_status status = zip->archive ? LP_OK : refuse_damaged(bytes, zip_error_strerror(&fault), error);
    if (!zip->archive) zip_source_free(source);
    zip_error_fini(&fault);
    return status;
}

void lp_zip_close(lp_zip *zip)
{
    if (zip->archive) zip_discard(zip->archive);
    zip->archive = NULL;
}

const char *lp_zip_find(const lp_zip *zip, const char *name)
{
    zip_int64_t index = zip_name_locate(zip->archive, name, 0);
    if (index < 0) index = zip_name_locate(zip->archive, name, ZIP_FL_NODIR);
    return index < 0 ? NULL : zip_get_name(zip->archive, (zip_uint64_t)index, 0);
}

static zip_int64_t locate(const lp_zip *zip, const char *name)
{
    zip_int64_t index = zip_name_locate(zip->archive, name, 0);
    return index >= 0 ? index : zip_name_locate(zip->archive, name, ZIP_FL_NOCASE);
}

bool lp_zip_has(const lp_zip *zip, const char *name)
{
    return locate(zip, name) >= 0;
}

bool lp_zip_is_spent(const lp_zip *zip)
{
    return zip->unpacked > MOST_UNPACKED;
}

lp_status lp_zip_read(lp_zip *zip, const char *name, lp_bytes *out, lp_error *error)
{
    *out = (lp_bytes){ 0 };
    if (lp_zip_is_spent(zip))
        return LP_REFUSE(error, "the zip unpacks to over %d MB, the most that is read; export less",
                         MOST_UNPACKED >> 20);
    zip_int64_t index = locate(zip, name), size = 0;
    zip_file_t *entry = index < 0 ? NULL : zip_fopen_index(zip->archive, (zip_uint64_t)index, 0);
    if (!entry) return LP_REFUSE(error, "%s: %s; export it again", name, zip_strerror(zip->archive));

    // The size that an entry declares may be false, so the limit is on what comes out.
    char piece[65536];
    lp_text text = lp_text_on(&zip->allocator);
    while (text.bytes.size <= LP_LARGEST_FILE && !text.failed &&
           (size = zip_fread(entry, piece, sizeof piece)) > 0)
        lp_text_append(&text, piece, (size_t)size);
    zip->unpacked += text.bytes.size;
    lp_status status = size < 0 ? LP_REFUSE(error, "%s: %s, after byte %zu of it; export it again", name,
                                            zip_file_strerror(entry), text.bytes.size)
                                : LP_OK;
    (void)zip_fclose(entry);
    if (text.bytes.size > LP_LARGEST_FILE)
        status = LP_REFUSE(error, "%s: it unpacks to over %d MB, the most that is read; export less", name,
                           LP_LARGEST_FILE >> 20);
    if (status == LP_OK) return lp_text_finish(&text, out, error);
    lp_bytes_free(&text.bytes);
    return status;
}

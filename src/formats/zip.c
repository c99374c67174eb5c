#include "formats/zip.h"

#include "base/text.h"
#include "formats/file.h"

#include <string.h>
#include <zip.h>

bool lp_is_zip(const lp_bytes *bytes)
{
    return strncmp(bytes->data, "PK", 2) == 0;
}

static lp_status inflate_entry(zip_t *archive, const char *name, const char *cure, lp_text *text, lp_error *error)
{
    // In any folder: unpacking an archive and zipping it again often adds one.
    zip_int64_t index = zip_name_locate(archive, name, ZIP_FL_NODIR);
    if (index < 0) return LP_REFUSE(error, "the zip has no entry \"%s\"; %s", name, cure);
    zip_file_t *entry = zip_fopen_index(archive, (zip_uint64_t)index, 0);
    if (!entry) return LP_REFUSE(error, "%s: %s; export it again", name, zip_strerror(archive));
    // The size that an entry declares may be false, so the limit is on what comes out.
    char piece[16384];
    zip_int64_t size = 0;
    while (text->bytes.size <= LP_LARGEST_FILE && !text->failed &&
           (size = zip_fread(entry, piece, sizeof piece)) > 0)
        lp_text_append(text, piece, (size_t)size);
    lp_status status =
        size < 0 ? LP_REFUSE(error, "%s: %s; export it again", name, zip_file_strerror(entry)) : LP_OK;
    (void)zip_fclose(entry);
    if (text->bytes.size > LP_LARGEST_FILE)
        return LP_REFUSE(error, "%s: it unpacks to over %d MB, the most that is read; export less", name,
                         LP_LARGEST_FILE >> 20);
    return status;
}

lp_status lp_zip_read(const lp_bytes *zip, const char *name, const char *cure, lp_bytes *out, lp_error *error)
{
    zip_error_t fault;
    zip_error_init(&fault);
    zip_source_t *source = zip_source_buffer_create(zip->data, zip->size, 0, &fault);
    zip_t *archive = source ? zip_open_from_source(source, ZIP_RDONLY, &fault) : NULL;
    lp_text text = lp_text_on(&zip->allocator);
    lp_status status;
    if (archive) {
        status = inflate_entry(archive, name, cure, &text, error);
        zip_discard(archive);
    } else {
        status = LP_REFUSE(error, "the zip is damaged or cut short (%s); copy or export it again",
                           zip_error_strerror(&fault));
        zip_source_free(source);
    }
    zip_error_fini(&fault);
    if (status == LP_OK) return lp_text_finish(&text, out, error);
    lp_bytes_free(&text.bytes);
    return status;
}

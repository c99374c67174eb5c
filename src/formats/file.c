#include "formats/file.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static lp_status system_error(lp_error *error, int code, const char *action, const char *cure)
{
    char reason[200] = "unknown error";
    (void)strerror_r(code, reason, sizeof reason);
    return LP_FAIL(error, LP_IO_ERROR, "cannot %s it: %s; %s", action, reason, cure);
}

lp_status lp_file_read_up_to(const char *path, int limit, const lp_allocator *allocator, lp_bytes *out,
                             lp_error *error)
{
    const char *cure = "check its name and permissions";
    *out = (lp_bytes){ 0 };
    FILE *file = fopen(path, "rb");
    if (!file) return system_error(error, errno, "open", cure);
    // In pieces, since a pipe has no size.
    lp_text text = lp_text_on(allocator);
    char piece[16384];
    for (size_t size;
         text.bytes.size <= (size_t)limit && !text.failed && (size = fread(piece, 1, sizeof piece, file)) > 0;)
        lp_text_append(&text, piece, size);
    lp_status status = ferror(file) ? system_error(error, errno, "read", cure) : LP_OK;
    (void)fclose(file);
    if (text.bytes.size > (size_t)limit)
        status = LP_REFUSE(error, "it is over %d MB, the most that is read; split it", limit >> 20);
    if (status == LP_OK) return lp_text_finish(&text, out, error);
    lp_bytes_free(&text.bytes);
    return status;
}

lp_status lp_file_read(const char *path, const lp_allocator *allocator, lp_bytes *out, lp_error *error)
{
    return lp_file_read_up_to(path, LP_LARGEST_FILE, allocator, out, error);
}

const char *lp_text_start(const lp_bytes *bytes)
{
    return bytes->data + (strncmp(bytes->data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
}

bool lp_has_ending(const char *path, const char *ending)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    return dot && lp_same_word(dot, ending);
}

// `length` of the first text, and all of the second.
static lp_status join(lp_arena *arena, const char *first, size_t length, const char *second, const char **out,
                      lp_error *error)
{
    size_t size = length + strlen(second) + 1;
    char *joined = LP_NEW(arena, char, size);
    if (!joined) return LP_OUT_OF_MEMORY(error);
    (void)snprintf(joined, size, "%.*s%s", (int)length, first, second);
    *out = joined;
    return LP_OK;
}

lp_status lp_path_beside(const char *path, const char *name, lp_arena *arena, const char **out, lp_error *error)
{
    if (strstr(name, "://"))
        return LP_REFUSE(error, "\"%.200s\" is a URL, and none is ever followed; save the file and name it", name);
    return join(arena, path, name[0] == '/' ? 0 : (size_t)(lp_base_name(path) - path), name, out, error);
}

lp_status lp_path_folder(const char *path, lp_arena *arena, const char **out, lp_error *error)
{
    const char *folder;
    char whole[PATH_MAX];
    LP_TRY(join(arena, path, (size_t)(lp_base_name(path) - path), ".", &folder, error));
    if (!realpath(folder, whole)) return system_error(error, errno, "find the folder of", "check that it exists");
    return join(arena, whole, strlen(whole), whole[1] ? "/" : "", out, error);
}

lp_status lp_file_identify(const char *path, const lp_load_options *options, lp_arena *arena, const char **out,
                           lp_error *error)
{
    struct stat facts;
    if (stat(path, &facts) != 0) return system_error(error, errno, "open", "check its name and permissions");
    if (!S_ISREG(facts.st_mode)) return LP_REFUSE(error, "it is not an ordinary file; name one");
    if (options->reading) options->reading(options->user, path);
    const char *folder;
    LP_TRY(lp_path_folder(path, arena, &folder, error));
    return join(arena, folder, strlen(folder), lp_base_name(path), out, error);
}

// Closes the file. Returns an errno.
static int write_all(int file, const lp_bytes *bytes)
{
    int code = 0;
    for (size_t done = 0; done < bytes->size && !code;) {
        ssize_t written = write(file, bytes->data + done, bytes->size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            code = errno;
    }
    return close(file) != 0 && !code ? errno : code;
}

// Writes beside the target and renames. Returns an errno.
static int replace(const char *target, const struct stat *old, const lp_bytes *bytes)
{
    char temporary[4200];
    const char *slash = strrchr(target, '/');
    int folder = slash ? (int)(slash + 1 - target) : 0, file = -1;
    for (int attempt = 0; file < 0; attempt++) {
        if (snprintf(temporary, sizeof temporary, "%.*s.lumenplan-%ld-%d", folder, target, (long)getpid(),
                     attempt) >= (int)sizeof temporary)
            return ENAMETOOLONG;
        file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file < 0 && errno != EEXIST) return errno;
    }
    if (old) (void)fchmod(file, old->st_mode & 0777);
    int code = write_all(file, bytes);
    if (!code && rename(temporary, target) != 0) code = errno;
    if (code) (void)unlink(temporary);
    return code;
}

lp_status lp_file_write(const char *path, const lp_bytes *bytes, lp_error *error)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    int code;
    if (exists && !S_ISREG(old.st_mode)) {
        // A pipe or a terminal cannot be replaced.
        int file = open(path, O_WRONLY | O_CLOEXEC);
        code = file < 0 ? errno : write_all(file, bytes);
    } else {
        // A link stays a link.
        char *target = exists ? realpath(path, NULL) : NULL;
        code = replace(target ? target : path, exists ? &old : NULL, bytes);
        free(target);
    }
    if (!code) return LP_OK;
    lp_status status =
        system_error(error, code, "write", "check that its folder exists, is writable and has room");
    lp_error_prefix(error, "%s: ", path);
    return status;
}

/* Writes a draft beside a file, and then renames it. */
#include "files/output.h"

#include "cli/fail.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Renaming would replace a link, a pipe or a device, where the user means to write through it. */
static bool is_special(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

static void discard(output *output) {
    if (output->draft_path) remove(output->draft_path);
    free(output->draft_path);
}

output output_open(const char *path) {
    output output = {.path = path};
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        fail("cannot write %s: it is a directory", path);
    if (access(path, W_OK) != 0 && errno != ENOENT)
        fail("cannot write %s: %s", path, strerror(errno));
    if (!is_special(path)) {
        size_t size = strlen(path) + 32;
        output.draft_path = allocate(size, 1);
        snprintf(output.draft_path, size, "%s.%ld.part", path, (long)getpid());
    }
    output.file = output.draft_path ? fopen(output.draft_path, "wbx") : fopen(path, "wb");
    if (!output.file) fail("cannot write %s: %s", path, strerror(errno));
    return output;
}

void output_check(const char *path) {
    if (is_special(path)) return;
    output output = output_open(path);
    fclose(output.file);
    discard(&output);
}

void output_close(output *output) {
    bool is_whole = !ferror(output->file);
    is_whole = fclose(output->file) == 0 && is_whole;
    if (is_whole && output->draft_path) is_whole = rename(output->draft_path, output->path) == 0;
    int cause = errno;
    discard(output);
    if (!is_whole) fail("cannot write %s: %s", output->path, strerror(cause));
}

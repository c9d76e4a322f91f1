// SPDX-License-Identifier: ISC

#include "support/output.h"

#include "support/crash.h"
#include "support/report.h"

#include <glib.h>

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/// A path that output_discard() removes. It is never freed, since a signal may come at any time.
typedef struct Unfinished {
  struct Unfinished* older;
  char path[]; ///< Emptied once there is nothing to remove
} Unfinished;

static Unfinished* volatile newest;

static void
add_unfinished(const char* path)
{
  const size_t size = strlen(path) + 1;
  Unfinished* const entry = g_malloc(sizeof(Unfinished) + size);
  entry->older = newest;
  memcpy(entry->path, path, size);
  newest = entry;
  crash_guard(output_discard);
}

static void
remove_unfinished(char* path)
{
  if (*path && unlink(path)) {
    rmdir(path);
  }
  *path = '\0';
}

void
output_discard(void)
{
  for (Unfinished* entry = newest; entry; entry = entry->older) {
    remove_unfinished(entry->path);
  }
}

void
output_keep(void)
{
  for (Unfinished* entry = newest; entry; entry = entry->older) {
    *entry->path = '\0';
  }
}

/// Ends the crash_hold() in which `path` was made, and notes the path unless `result` is negative.
static int
note_made(const char* path, int result)
{
  const int error = errno;
  if (result >= 0) {
    add_unfinished(path);
  }
  crash_release();
  errno = error;
  return result;
}

bool
output_add_folder(const char* path)
{
  crash_hold();
  return !note_made(path, mkdir(path, 0777));
}

bool
output_add_link(const char* path, const char* target)
{
  crash_hold();
  return !note_made(path, symlink(target, path));
}

static int
create_temporary(Output* output)
{
  g_autofree char* folder = g_path_get_dirname(output->path);
  g_autofree char* name = g_build_filename(folder, ".dezip-XXXXXX", NULL);
  crash_hold();
  const int fd = note_made(name, g_mkstemp_full(name, O_RDWR, 0666));
  output->temporary = fd < 0 ? NULL : newest->path;
  return fd;
}

/// `old` is the status of the file to be replaced, or NULL.
static bool
open_temporary(Output* output, const char* path, const struct stat* old)
{
  if (old && access(path, W_OK)) {
    return false;
  }

  // A link stays a link, and what it points to is replaced.
  output->path = old ? realpath(path, NULL) : g_strdup(path);
  const int fd = output->path ? create_temporary(output) : -1;
  if (fd < 0) {
    return false;
  }

  if (old) {
    fchmod(fd, old->st_mode & 0777U);
  }
  output->stream = fdopen(fd, "w+b");
  return output->stream;
}

static bool
open_direct(Output* output, const char* path, bool must_seek)
{
  output->stream = strcmp(path, "-") ? fopen(path, "wb") : fdopen(dup(STDOUT_FILENO), "wb");
  if (output->stream && must_seek) {
    output->pipe = output->stream;
    output->stream = tmpfile();
  }
  return output->stream;
}

static bool
copy(FILE* from, FILE* to)
{
  char buffer[16384];
  size_t size = 0;
  rewind(from);
  while ((size = fread(buffer, 1, sizeof(buffer), from)) && fwrite(buffer, 1, size, to) == size) {
  }
  return !ferror(from) && !fflush(to) && !ferror(to);
}

/// Some file systems cannot sync, which is no reason to lose the work.
static bool
sync_file(FILE* file)
{
  return !fflush(file) && !ferror(file) && (!fsync(fileno(file)) || errno == EINVAL);
}

bool
output_add_copy(const char* path, const char* source)
{
  struct stat status;
  FILE* const from = stat(source, &status) ? NULL : fopen(source, "rb");
  if (!from) {
    return false;
  }

  crash_hold();
  const int fd = note_made(path, open(path, O_WRONLY | O_CREAT | O_EXCL, status.st_mode & 0777U));
  FILE* const to = fd < 0 ? NULL : fdopen(fd, "wb");
  const bool ok = to && copy(from, to) && sync_file(to);
  const int error = errno;
  if (to) {
    fclose(to);
  }
  fclose(from);
  errno = error;
  return ok;
}

bool
output_flush(const Output* output)
{
  return (output->temporary ? sync_file(output->stream)
                            : !fflush(output->stream) && !ferror(output->stream)) ||
         output_report(output, strerror(errno));
}

static bool
commit(const Output* output)
{
  return (output->pipe ? copy(output->stream, output->pipe)
                       : !output->temporary || !rename(output->temporary, output->path)) ||
         output_report(output, strerror(errno));
}

void
output_divert_stdout(void)
{
  fflush(stdout);
  dup2(STDERR_FILENO, STDOUT_FILENO);
}

bool
output_differs(const char* path, const char* input)
{
  struct stat out;
  struct stat in;
  if ((strcmp(path, "-") ? stat(path, &out) : fstat(STDOUT_FILENO, &out)) ||
      (strcmp(input, "-") ? stat(input, &in) : fstat(STDIN_FILENO, &in)) || !S_ISREG(in.st_mode) ||
      out.st_dev != in.st_dev || out.st_ino != in.st_ino) {
    return true;
  }
  return report_error("the output %s is the same file as the input %s; give it another name", path,
                      input);
}

bool
output_open(Output* output, const char* path, bool must_seek)
{
  const bool is_stdout = !strcmp(path, "-");
  *output = (Output){.name = is_stdout ? "standard output" : path};

  struct stat old;
  const bool exists = !is_stdout && !stat(path, &old);
  if (is_stdout || (exists && !S_ISREG(old.st_mode))
        ? !open_direct(output, path, must_seek)
        : !open_temporary(output, path, exists ? &old : NULL)) {
    output_report(output, strerror(errno));
    return output_close(output, false);
  }

  return true;
}

bool
output_close(Output* output, bool is_whole)
{
  const bool ok = is_whole && report_check_strict() && output_flush(output) && commit(output);
  if (output->temporary) {
    remove_unfinished(output->temporary);
  }

  free(output->path);
  if (output->stream) {
    fclose(output->stream);
  }
  if (output->pipe) {
    fclose(output->pipe);
  }
  return ok;
}

bool
output_report(const Output* output, const char* cause)
{
  return report_error("cannot write %s: %s", output->name, cause);
}

const char*
path_extension(const char* path)
{
  const char* const dot = strrchr(path, '.');
  return dot && !strchr(dot, '/') ? dot + 1 : "";
}

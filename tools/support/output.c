// SPDX-License-Identifier: ISC

#include "support/output.h"

#include "support/report.h"

#include <glib.h>

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const int fatal_signals[] = {SIGINT,  SIGTERM, SIGHUP, SIGQUIT, SIGPIPE,
                                    SIGSEGV, SIGABRT, SIGBUS, SIGFPE,  SIGILL};

enum {
  N_SIGNALS = sizeof(fatal_signals) / sizeof(fatal_signals[0]),
};

static struct sigaction old_actions[N_SIGNALS];
static char* volatile temporary;

void
output_discard(void)
{
  if (temporary) {
    unlink(temporary);
  }
}

static void
on_fatal_signal(int number)
{
  output_discard();
  for (size_t i = 0; i < N_SIGNALS; ++i) {
    sigaction(fatal_signals[i], &old_actions[i], NULL);
  }
  raise(number);
}

static void
guard_temporary(void)
{
  static bool is_guarded;
  for (size_t i = 0; !is_guarded && i < N_SIGNALS; ++i) {
    sigaction(fatal_signals[i], NULL, &old_actions[i]);
    if (old_actions[i].sa_handler != SIG_IGN) {
      sigaction(fatal_signals[i], &(struct sigaction){.sa_handler = on_fatal_signal}, NULL);
    }
  }
  is_guarded = is_guarded || !atexit(output_discard);

  // A limit on file size then fails the write, as a full disk does.
  signal(SIGXFSZ, SIG_IGN);
}

/// Creates the temporary file, with no moment at which a signal could leave it behind.
static int
create_temporary(const char* path)
{
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &before);
  guard_temporary();

  g_autofree char* folder = g_path_get_dirname(path);
  g_autofree char* name = g_build_filename(folder, ".dezip-XXXXXX", NULL);
  const int fd = g_mkstemp_full(name, O_RDWR, 0666);
  temporary = fd < 0 ? NULL : g_steal_pointer(&name);
  sigprocmask(SIG_SETMASK, &before, NULL);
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
  const int fd = output->path ? create_temporary(output->path) : -1;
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

static bool
commit(Output* output)
{
  if (fflush(output->stream) || ferror(output->stream)) {
    return false;
  }
  if (output->pipe) {
    return copy(output->stream, output->pipe);
  }

  // Some file systems cannot sync, which is no reason to lose the work.
  return !output->path ||
         ((!fsync(fileno(output->stream)) || errno == EINVAL) && !rename(temporary, output->path));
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

  dup2(STDERR_FILENO, STDOUT_FILENO);
  return true;
}

bool
output_close(Output* output, bool is_whole)
{
  const bool ok =
    is_whole && report_check_strict() && (commit(output) || output_report(output, strerror(errno)));
  if (!ok) {
    output_discard();
  }

  char* const name = temporary;
  temporary = NULL;
  free(name);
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

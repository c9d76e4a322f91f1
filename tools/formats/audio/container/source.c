// SPDX-License-Identifier: ISC

#include "formats/audio/container/source.h"

#include "support/report.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool
source_open(Source* source, const char* path)
{
  const bool is_stdin = !strcmp(path, "-");
  *source = (Source){.name = is_stdin ? "<stdin>" : path,
                     .file = is_stdin ? fdopen(dup(STDIN_FILENO), "rb") : fopen(path, "rb")};

  struct stat status;
  if (!source->file || fstat(fileno(source->file), &status)) {
    source->error = errno;
  } else if (S_ISDIR(status.st_mode)) {
    source->error = EISDIR;
  } else if (S_ISREG(status.st_mode) && !ftello(source->file)) {
    source->size = (uint64_t)status.st_size;
  } else {
    source->pipe = source->file;
    source->file = tmpfile();
    source->error = source->file ? 0 : errno;
  }
  return source_check(source);
}

void
source_close(Source* source)
{
  g_clear_pointer(&source->file, fclose);
  g_clear_pointer(&source->pipe, fclose);
  if (source->latest) {
    g_string_free(g_steal_pointer(&source->latest), TRUE);
  }
}

static size_t
read_pipe(Source* source, void* buffer, size_t size)
{
  const size_t n_read = fread(buffer, 1, size, source->pipe);
  source->size += n_read;
  if (n_read < size) {
    source->error = ferror(source->pipe) ? errno : source->error;
    g_clear_pointer(&source->pipe, fclose);
  }
  return n_read;
}

/// Puts the last bytes that the pipe gave in the temporary file.
static void
keep(Source* source, const void* bytes, size_t size)
{
  errno = ENOSPC; // A short write sets none
  if (pwrite(fileno(source->file), bytes, size, (off_t)(source->size - size)) != (ssize_t)size) {
    source->error = errno;
  }
}

bool
source_has(Source* source, uint64_t size)
{
  while (source->pipe && source->size < size && !source->error) {
    char buffer[65536];
    keep(source, buffer,
         read_pipe(source, buffer, (size_t)MIN(sizeof(buffer), size - source->size)));
  }
  return source->size >= size;
}

void
source_stream(Source* source, uint64_t offset, size_t n_ahead)
{
  if (source->pipe && offset <= source->size) {
    source->latest = source_copy(source, offset, (size_t)(source->size - offset));
    source->n_ahead = n_ahead;
  }
}

/// Drops the bytes before `offset`, and reads the pipe up to `end`.
static void
advance(Source* source, uint64_t offset, uint64_t end)
{
  GString* const latest = source->latest;
  const size_t n_left =
    g_string_erase(latest, 0, (gssize)(latest->len - (source->size - offset)))->len;
  g_string_set_size(latest, (size_t)(end - offset));
  g_string_set_size(latest, n_left + read_pipe(source, latest->str + n_left, latest->len - n_left));
  if (!source->pipe) {
    keep(source, latest->str, latest->len);
  }
}

Bytes
source_read(Source* source, uint64_t offset, void* buffer, size_t size)
{
  const GString* const latest = source->latest;
  if (source->pipe && latest && source->size - offset <= latest->len) {
    if (offset + size + source->n_ahead > source->size) {
      advance(source, offset, offset + size + 2 * source->n_ahead);
    }
    const size_t n_left = (size_t)(source->size - offset);
    memcpy(buffer, latest->str + latest->len - n_left, MIN(size, n_left));
    return (Bytes){buffer, MIN(size, n_left), false};
  }

  source_has(source, offset + size);
  const size_t n_kept = offset < source->size ? (size_t)MIN(size, source->size - offset) : 0;
  const ssize_t result = n_kept ? pread(fileno(source->file), buffer, n_kept, (off_t)offset) : 0;
  source->error = result < 0 ? errno : source->error;
  return (Bytes){buffer, (size_t)MAX(result, 0), false};
}

GString*
source_copy(Source* source, uint64_t offset, size_t size)
{
  GString* const copy = g_string_sized_new(size);
  return g_string_set_size(copy, source_read(source, offset, copy->str, size).size);
}

bool
source_check(const Source* source)
{
  return !source->error || report_error_at(source->name, 0, "%s", strerror(source->error));
}

size_t
view_read(View* view, void* buffer, size_t size)
{
  const uint64_t offset = view->start + view->position;
  const uint64_t n_left = view->size - MIN(view->position, view->size);
  const size_t n_read = source_read(view->source, offset, buffer, (size_t)MIN(size, n_left)).size;
  for (size_t i = 0; i < view->patch_size; ++i) {
    if (view->patch_at + i >= offset && view->patch_at + i < offset + n_read) {
      ((uint8_t*)buffer)[view->patch_at + i - offset] = view->patch[i];
    }
  }
  view->position += n_read;
  return n_read;
}

int64_t
view_seek(View* view, int64_t offset, int whence)
{
  const uint64_t from = whence == SEEK_CUR ? view->position : whence == SEEK_END ? view->size : 0;
  if (from + (uint64_t)offset > UNKNOWN_SIZE) {
    return -1;
  }
  view->position = from + (uint64_t)offset;
  return (int64_t)view->position;
}

static sf_count_t
on_size(void* view)
{
  return (sf_count_t)((View*)view)->size;
}

static sf_count_t
on_seek(sf_count_t offset, int whence, void* view)
{
  return view_seek(view, offset, whence);
}

static sf_count_t
on_read(void* buffer, sf_count_t size, void* view)
{
  return (sf_count_t)view_read(view, buffer, (size_t)size);
}

static sf_count_t
on_tell(void* view)
{
  return view_seek(view, 0, SEEK_CUR);
}

SNDFILE*
view_open(View* view, SF_INFO* info)
{
  SF_VIRTUAL_IO io = {on_size, on_seek, on_read, NULL, on_tell};
  return sf_open_virtual(&io, SFM_READ, info, view);
}

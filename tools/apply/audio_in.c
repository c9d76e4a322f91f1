// SPDX-License-Identifier: ISC

#include "apply/audio_in.h"

#include "automation/automation.h"
#include "cli/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/// Programs that write to a pipe cannot know the size, and leave a number just under 2^31 or 2^32.
static bool
is_placeholder(long long size)
{
  return (size >= 0x7E000000 && size <= 0x80000100) || (size >= 0xFFFFF000 && size <= 0xFFFFFFFF) ||
         size >= 1LL << 60U;
}

/// Returns the bytes that a line of the log, "data : 96000 (should be 4056)", says are missing.
static long long
missing_by_line(const char* line)
{
  static const char phrase[] = " (should be ";

  // Writers often get the size of the whole wrong by the size of its own header.
  static const struct {
    const char* name;
    long long slack;
  } chunks[] = {{"data", 1},  {"SSND", 1},  {"Data Size", 1}, {"RIFF", 64},
                {"RIFX", 64}, {"FORM", 64}, {"riff", 64},     {"Riff size", 64}};

  line += strspn(line, " ");
  for (size_t i = 0; i < sizeof(chunks) / sizeof(chunks[0]); ++i) {
    const size_t length = strlen(chunks[i].name);
    if (!strncmp(line, chunks[i].name, length)) {
      char* end = NULL;
      const long long declared = strtoll(line + length + strspn(line + length, " :"), &end, 10);
      if (!strncmp(end, phrase, strlen(phrase)) && declared > 0 && !is_placeholder(declared)) {
        const long long actual = strtoll(end + strlen(phrase), NULL, 10);
        return actual >= 0 && declared - actual > chunks[i].slack ? declared - actual : 0;
      }
    }
  }
  return 0;
}

/// libsndfile reads what is left of a cut-off file as if it were whole, and tells only its log.
static bool
check_log(const AudioIn* in)
{
  char log[16384] = "";
  sf_command(in->file, SFC_GET_LOG_INFO, log, sizeof(log));
  if (strstr(log, "end-of-stream bit") || strstr(log, "ended unexpectedly")) {
    return report_error_at(in->name, 0, "the file is cut off: its stream has no end mark");
  }

  for (const char* line = log; *line; line += strspn(line, "\n")) {
    const long long missing = missing_by_line(line);
    if (missing) {
      return report_error_at(in->name, 0, "the file is cut off: %lld bytes are missing", missing);
    }
    line += strcspn(line, "\n");
  }
  return true;
}

bool
audio_in_open(AudioIn* in, const char* path)
{
  const bool is_stdin = !strcmp(path, "-");
  *in = (AudioIn){.name = is_stdin ? "<stdin>" : path};

  struct stat status;
  if (!is_stdin && (stat(path, &status) || S_ISDIR(status.st_mode))) {
    return report_error_at(path, 0, "%s", strerror(stat(path, &status) ? errno : EISDIR));
  }

  in->file = sf_open(path, SFM_READ, &in->info);
  if (!in->file) {
    return report_error_at(in->name, 0, "cannot read it as audio: %s", sf_strerror(NULL));
  }

  // A pipe's header is not to be trusted, and the length of an MP3 file is often an estimate.
  if (in->info.seekable && in->info.frames < SF_COUNT_MAX / 2 &&
      (in->info.format & SF_FORMAT_TYPEMASK) != SF_FORMAT_MPEG) {
    in->n_expected = (uint64_t)in->info.frames;
  }
  if (in->n_expected > (uint64_t)MAX_SECONDS * (uint64_t)in->info.samplerate) {
    return report_error_at(in->name, 0, "the audio is over the limit of %d hours", MAX_HOURS);
  }
  return !in->info.seekable || check_log(in);
}

void
audio_in_close(AudioIn* in)
{
  if (in->file) {
    sf_close(in->file);
  }
}

bool
audio_in_read(AudioIn* in, float* frames, uint32_t n_frames)
{
  const size_t n_channels = (size_t)in->info.channels;
  const size_t n_read = in->is_done ? 0 : (size_t)sf_readf_float(in->file, frames, n_frames);
  memset(frames + n_read * n_channels, 0, (n_frames - n_read) * n_channels * sizeof(float));
  in->n_read += n_read;
  in->is_done = n_read < n_frames;

  const double rate = in->info.samplerate;
  if (sf_error(in->file)) {
    return report_error_at(in->name, 0, "the file is cut off or damaged at %.3f s: %s",
                           (double)in->n_read / rate, sf_strerror(in->file));
  }
  return !in->is_done || in->n_read >= in->n_expected ||
         report_error_at(in->name, 0, "the file is cut off at %.3f s of %.3f s",
                         (double)in->n_read / rate, (double)in->n_expected / rate);
}

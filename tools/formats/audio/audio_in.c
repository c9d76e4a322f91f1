// SPDX-License-Identifier: ISC

#include "formats/audio/audio_in.h"

#include "formats/automation/automation.h"
#include "support/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
  LOG_SIZE = 16384,
};

static const long long least_placeholder = 0x7E000000;

/// Programs that write to a pipe cannot know the size, and leave a number just under 2^31 or 2^32.
static bool
is_placeholder(long long size)
{
  return (size >= least_placeholder && size <= 0x80000100) ||
         (size >= 0xFFFFF000 && size <= 0xFFFFFFFF) || size >= 1LL << 60U;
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

static bool
log_says(const AudioIn* in, const char* words)
{
  char log[LOG_SIZE] = "";
  sf_command(in->file, SFC_GET_LOG_INFO, log, sizeof(log));
  return strstr(log, words);
}

/// An Ogg file shows this when it is opened, or else when its last page has been read.
static bool
check_end_mark(const AudioIn* in)
{
  return !(log_says(in, "end-of-stream bit") || log_says(in, "ended unexpectedly")) ||
         report_error_at(in->name, 0, "the file is cut off: its stream has no end mark");
}

/// libsndfile reads what is left of a cut-off file as if it were whole, and tells only its log.
static bool
check_sizes(const AudioIn* in)
{
  char log[LOG_SIZE] = "";
  sf_command(in->file, SFC_GET_LOG_INFO, log, sizeof(log));
  for (const char* line = log; *line; line += strspn(line, "\n")) {
    const long long missing = missing_by_line(line);
    if (missing) {
      return report_error_at(in->name, 0, "the file is cut off: %lld bytes are missing", missing);
    }
    line += strcspn(line, "\n");
  }
  return true;
}

static bool
knows_length(const AudioIn* in)
{
  // An MP3 file's is an estimate, unless the header that declares a varying bit rate gave it.
  const SF_INFO* const info = &in->info;
  const bool is_mp3 = (info->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG;
  if ((is_mp3 && log_says(in, ": constant")) || info->frames >= SF_COUNT_MAX / 2) {
    return false;
  }

  // A pipe's is believed if it is too small to be a placeholder, even for the widest samples.
  return info->seekable || info->frames < least_placeholder / 8 / info->channels;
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
    const bool is_damaged = sf_error(NULL) == SF_ERR_MALFORMED_FILE;
    return report_error_at(
      in->name, 0, "%s: %s",
      is_damaged ? "the file is cut off or damaged" : "cannot read it as audio", sf_strerror(NULL));
  }

  in->n_expected = knows_length(in) ? (uint64_t)in->info.frames : 0;
  if (in->n_expected > (uint64_t)MAX_SECONDS * (uint64_t)in->info.samplerate) {
    return report_error_at(in->name, 0, "the audio is over the limit of %d hours", MAX_HOURS);
  }
  return !in->info.seekable || (check_sizes(in) && check_end_mark(in));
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
  const bool was_done = in->is_done;
  const size_t n_read = was_done ? 0 : (size_t)sf_readf_float(in->file, frames, n_frames);
  memset(frames + n_read * n_channels, 0, (n_frames - n_read) * n_channels * sizeof(float));
  in->n_read += n_read;
  in->is_done = n_read < n_frames;

  const double rate = in->info.samplerate;
  if (sf_error(in->file)) {
    return report_error_at(in->name, 0, "the file is cut off or damaged at %.3f s: %s",
                           (double)in->n_read / rate, sf_strerror(in->file));
  }
  if (in->is_done == was_done) {
    return true;
  }
  return in->n_read >= in->n_expected
           ? check_end_mark(in)
           : report_error_at(in->name, 0, "the file is cut off at %.3f s of %.3f s",
                             (double)in->n_read / rate, (double)in->n_expected / rate);
}

// SPDX-License-Identifier: ISC

#include "formats/audio/mpeg.h"

#include "support/report.h"

static ssize_t
on_read(void* view, void* buffer, size_t size)
{
  return (ssize_t)view_read(view, buffer, size);
}

static off_t
on_seek(void* view, off_t offset, int whence)
{
  return view_seek(view, offset, whence);
}

static bool
start(Mpeg* mpeg)
{
  mpg123_handle* const handle = mpeg->handle;
  view_seek(mpeg->view, 0, SEEK_SET);
  return handle &&
         !mpg123_param(handle, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_FORCE_FLOAT, 0.0) &&
         !mpg123_param(handle, MPG123_RESYNC_LIMIT, -1, 0.0) &&
         !mpg123_replace_reader_handle(handle, on_read, on_seek, NULL) &&
         !mpg123_open_handle(handle, mpeg->view);
}

/// Looks at every MPEG frame, for the bit rate and for faults that the decoder would pass over.
static bool
scan_frames(Mpeg* mpeg, const struct mpg123_frameinfo* first)
{
  const char* const name = mpeg->view->source->name;
  double n_frames = 0.0;
  double sum_kbps = 0.0;
  uint64_t end = 0;
  mpeg->is_constant = true;

  struct mpg123_frameinfo frame;
  int result = 0;
  while ((!(result = mpg123_framebyframe_next(mpeg->handle)) || result == MPG123_NEW_FORMAT) &&
         !mpg123_info(mpeg->handle, &frame)) {
    if (frame.rate != first->rate ||
        (frame.mode == MPG123_M_MONO) != (first->mode == MPG123_M_MONO)) {
      return report_error_at(name, 0, "the sample rate or the channels change in mid-file");
    }
    ++n_frames;
    sum_kbps += frame.bitrate;
    mpeg->is_constant = mpeg->is_constant && frame.bitrate == first->bitrate;
    end = (uint64_t)mpg123_framepos(mpeg->handle) + (uint64_t)frame.framesize;
  }
  mpeg->kbps = sum_kbps / MAX(n_frames, 1.0);

  // A broken last frame is only a warning, since recordings of broadcasts usually end in one.
  uint8_t sync = 0;
  if (view_seek(mpeg->view, (int64_t)end, SEEK_SET) > 0 && view_read(mpeg->view, &sync, 1) &&
      sync == 0xFF) {
    report_warning("%s ends in the middle of an MPEG frame, and may be cut off", name);
  }
  return true;
}

bool
mpeg_open(Mpeg* mpeg, View* view, SF_INFO* info)
{
  const char* const name = view->source->name;
  *mpeg = (Mpeg){.handle = mpg123_new(NULL, NULL), .view = view};

  struct mpg123_frameinfo first;
  if (!start(mpeg) || mpg123_info(mpeg->handle, &first)) {
    return report_error_at(name, 0, "cannot read it as audio: it has no MPEG frames");
  }

  // Only a Xing header gives the encoder's delay. Without one, the length is an estimate.
  long delay = -1;
  mpg123_getstate(mpeg->handle, MPG123_ENC_DELAY, &delay, NULL);
  const off_t n_stated = delay >= 0 ? mpg123_framelength(mpeg->handle) : 0;
  const double frame_seconds = mpg123_tpf(mpeg->handle);
  const off_t n_found = mpg123_scan(mpeg->handle) ? 0 : mpg123_framelength(mpeg->handle);
  if (n_found < n_stated) {
    return report_error_at(name, 0, "the file is cut off or damaged: it has %.3f s of %.3f s",
                           (double)n_found * frame_seconds, (double)n_stated * frame_seconds);
  }

  mpeg->n_channels = first.mode == MPG123_M_MONO ? 1 : 2;
  *info = (SF_INFO){.frames = MAX(mpg123_length(mpeg->handle), 0),
                    .samplerate = (int)first.rate,
                    .channels = mpeg->n_channels,
                    .format = SF_FORMAT_MPEG | (SF_FORMAT_MPEG_LAYER_I + first.layer - 1)};
  return start(mpeg) && scan_frames(mpeg, &first) && start(mpeg);
}

sf_count_t
mpeg_read(Mpeg* mpeg, float* frames, size_t n_frames)
{
  const size_t frame_size = (size_t)mpeg->n_channels * sizeof(float);
  size_t size = 0;
  int result = MPG123_NEW_FORMAT;
  while (result == MPG123_NEW_FORMAT) {
    size_t n_done = 0;
    result = mpg123_read(mpeg->handle, (char*)frames + size, n_frames * frame_size - size, &n_done);
    size += n_done;
  }

  // A last frame that is not whole fails to be read, and has had its warning.
  if (result == MPG123_ERR && mpg123_errcode(mpeg->handle) != MPG123_ERR_READER) {
    report_error_at(mpeg->view->source->name, 0, "the file is damaged: %s",
                    mpg123_strerror(mpeg->handle));
    return -1;
  }
  return (sf_count_t)(size / frame_size);
}

void
mpeg_close(Mpeg* mpeg)
{
  g_clear_pointer(&mpeg->handle, mpg123_delete);
}

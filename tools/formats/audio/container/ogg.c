// SPDX-License-Identifier: ISC

#include "formats/audio/container/ogg.h"

#include "support/report.h"

#include <ogg/ogg.h>

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum {
  READ_SIZE = 65536,
  PAGE_NUMBER_AT = 18,
};

typedef struct {
  Source* source;
  ogg_sync_state sync;
  uint64_t n_fed;
  ogg_page page;
  uint64_t start, end; ///< Of the page
} Pages;

/// Moves to the next page whose checksum is right.
static bool
next_page(Pages* pages)
{
  for (;;) {
    const long length = ogg_sync_pageseek(&pages->sync, &pages->page);
    pages->start = pages->end;
    pages->end += (uint64_t)labs(length);
    if (length > 0) {
      return true;
    }
    if (!length) {
      char* const buffer = ogg_sync_buffer(&pages->sync, READ_SIZE);
      const size_t n_read = source_read(pages->source, pages->n_fed, buffer, READ_SIZE).size;
      pages->n_fed += n_read;
      if (ogg_sync_wrote(&pages->sync, (long)n_read) || !n_read) {
        return false;
      }
    }
  }
}

static Pages
pages_from(Source* source, uint64_t offset)
{
  Pages pages = {.source = source, .n_fed = offset, .end = offset};
  ogg_sync_init(&pages.sync);
  return pages;
}

static bool
is_opus(const Container* container)
{
  return bytes_start_with(chunks_find(container->chunks, ID_IDENTIFICATION, false), "OpusHead");
}

void
ogg_read_headers(Container* container, Source* source)
{
  static const char* const ids[] = {ID_IDENTIFICATION, ID_COMMENTS, ID_SETUP};

  Pages pages = pages_from(source, container->start);
  ogg_stream_state stream;
  ogg_stream_init(&stream, 0);
  size_t n_read = 0;
  for (size_t n_headers = 3; n_read < n_headers && next_page(&pages);) {
    if (!n_read) {
      ogg_stream_reset_serialno(&stream, ogg_page_serialno(&pages.page));
    }
    ogg_stream_pagein(&stream, &pages.page);
    for (ogg_packet packet; n_read < n_headers && ogg_stream_packetout(&stream, &packet) > 0;
         ++n_read) {
      Bytes body = {packet.packet, (size_t)packet.bytes, false};
      bytes_take(&body, n_read != 1 ? 0 : strlen(is_opus(container) ? "OpusTags" : "\3vorbis"));
      chunks_add(container->chunks, ids[n_read],
                 body.size <= MAX_METADATA_BYTES ? bytes_copy(body) : NULL);
      n_headers = is_opus(container) ? 2 : 3;
    }
  }
  container->audio_start = pages.end;
  container->audio_size = source->size - pages.end;
  ogg_stream_clear(&stream);
  ogg_sync_clear(&pages.sync);
}

bool
ogg_scan(const Container* container, Source* source, GArray* ends)
{
  Pages pages = pages_from(source, container->start);
  uint64_t end = container->start; // Of the page before
  bool is_open = false;
  bool is_damaged = false;
  int serial = 0;
  long number = 0;
  while (!is_damaged && next_page(&pages)) {
    const ogg_page* const page = &pages.page;
    if (!is_open && ogg_page_bos(page)) {
      is_open = true;
      serial = ogg_page_serialno(page);
      number = ogg_page_pageno(page);
    }

    // A recording of a broadcast has its headers, and then joins in at any page.
    const bool is_own = is_open && ogg_page_serialno(page) == serial;
    const bool skips =
      is_own && ogg_page_pageno(page) != number && pages.start != container->audio_start;
    is_damaged = skips || (pages.start != end && !ogg_page_bos(page));
    number = is_own ? ogg_page_pageno(page) + 1 : number;
    end = is_damaged ? end : pages.end;
    if (is_own && ogg_page_eos(page)) {
      is_open = false;
      g_array_append_val(ends, end);
    }
  }
  ogg_sync_clear(&pages.sync);

  if (is_damaged) {
    return report_error_at(source->name, 0, "the file is damaged at byte %" PRIu64, end);
  }

  // What follows the last stream may be a tag, but not the start of another page.
  uint8_t rest[4];
  is_open = is_open || !ends->len || bytes_start_with(source_read(source, end, rest, 4), "OggS");
  return !is_open ||
         report_error_at(source->name, 0, "the file is cut off: its stream has no end mark");
}

static void
put_packet(GString* head, ogg_stream_state* stream, Bytes body)
{
  g_autoptr(GString) copy = bytes_copy(body);
  ogg_stream_packetin(stream,
                      &(ogg_packet){.packet = (uint8_t*)copy->str, .bytes = (long)copy->len});
  for (ogg_page page; ogg_stream_flush(stream, &page);) {
    g_string_append_len(head, (const char*)page.header, page.header_len);
    g_string_append_len(head, (const char*)page.body, page.body_len);
  }
}

static bool
renumber(Pages* pages, long number)
{
  ogg_page* const page = &pages->page;
  const uint32_t field = GUINT32_TO_LE((uint32_t)number);
  memcpy(page->header + PAGE_NUMBER_AT, &field, sizeof(field));
  ogg_page_checksum_set(page);
  return pwrite(fileno(pages->source->file), page->header, (size_t)page->header_len,
                (off_t)pages->start) == page->header_len;
}

GString*
ogg_make_head(const Container* container, Source* source, const GString* comments)
{
  Pages pages = pages_from(source, 0);
  ogg_stream_state stream;
  ogg_stream_init(&stream, next_page(&pages) ? ogg_page_serialno(&pages.page) : 0);

  // Vorbis ends its comments with a bit that is set.
  g_autoptr(GString) packet = g_string_new(is_opus(container) ? "OpusTags" : "\3vorbis");
  put_bytes(packet, comments);
  put_little(packet, 1, is_opus(container) ? 0 : 1);

  GString* const head = g_string_new(NULL);
  put_packet(head, &stream, chunks_find(container->chunks, ID_IDENTIFICATION, false));
  put_packet(head, &stream, bytes_of(packet, false));
  if (!is_opus(container)) {
    put_packet(head, &stream, chunks_find(container->chunks, ID_SETUP, false));
  }

  bool ok = true;
  for (long number = stream.pageno; ok && next_page(&pages);) {
    ok = pages.start < container->audio_start || renumber(&pages, number++);
  }
  ogg_stream_clear(&stream);
  ogg_sync_clear(&pages.sync);
  if (!ok) {
    g_string_free(head, TRUE);
  }
  return ok ? head : NULL;
}

// SPDX-License-Identifier: ISC

#include "formats/audio/container/chunk.h"

#include <string.h>

static void
clear_chunk(void* data)
{
  const Chunk* const chunk = data;
  if (chunk->body) {
    g_string_free(chunk->body, TRUE);
  }
}

GArray*
chunks_new(void)
{
  GArray* const chunks = g_array_new(FALSE, FALSE, sizeof(Chunk));
  g_array_set_clear_func(chunks, clear_chunk);
  return chunks;
}

GString*
chunks_add(GArray* chunks, const char* id, GString* body)
{
  // In Wave64 a chunk's id is a GUID. Those that come from WAV all end in these bytes.
  Chunk chunk = {.body = body};
  memcpy(chunk.guid, "\xF3\xAC\xD3\x11\x8C\xD1\x00\xC0\x4F\x8E\xDB\x8A", sizeof(chunk.guid));
  g_strlcpy(chunk.id, id, sizeof(chunk.id));
  g_array_append_val(chunks, chunk);
  return body;
}

Bytes
chunks_find(const GArray* chunks, const char* id, bool is_big_endian)
{
  for (guint i = 0; i < chunks->len; ++i) {
    const Chunk* const chunk = &g_array_index(chunks, Chunk, i);
    if (chunk->body && !strcmp(chunk->id, id)) {
      return bytes_of(chunk->body, is_big_endian);
    }
  }
  return (Bytes){(const uint8_t*)"", 0, is_big_endian};
}

bool
id_is(const char* id, const char* ids)
{
  const size_t length = strlen(id);
  for (const char* each = ids; *each; each = strchr(each, '|') + 1) {
    if (strcspn(each, "|") == length && !strncmp(each, id, length)) {
      return true;
    }
  }
  return false;
}

// SPDX-License-Identifier: ISC

// Reads and writes standard MIDI files: good ones, those that libsmf gets wrong, and broken ones.

#include "formats/midi/song.h"
#include "suite.h"
#include "support/report.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ONE_TRACK "4d546864 00000006 0000 0001 0060 "
#define TWO_TRACKS "4d546864 00000006 0001 0002 0060 "
#define NOTE " 00903c40 "
#define END " 00ff2f00 "
#define TEXT_16 "61616161616161616161616161616161"
#define TEXT_128 TEXT_16 TEXT_16 TEXT_16 TEXT_16 TEXT_16 TEXT_16 TEXT_16 TEXT_16

static char errors[256];

/// Returns the bytes of hexadecimal text, in which brackets make a track.
static GByteArray*
from_hex(const char* text)
{
  GByteArray* const bytes = g_byte_array_new();
  for (unsigned begin = 0; *text; ++text) {
    if (*text == '[') {
      begin = g_byte_array_append(bytes, (const uint8_t*)"MTrk....", 8)->len;
    } else if (*text == ']') {
      memcpy(bytes->data + begin - 4, &(uint32_t){GUINT32_TO_BE(bytes->len - begin)}, 4);
    } else if (*text != ' ') {
      const int value = g_ascii_xdigit_value(text[0]) * 16 + g_ascii_xdigit_value(text[1]);
      g_byte_array_append(bytes, &(uint8_t){(uint8_t)value}, 1);
      ++text;
    }
  }
  return bytes;
}

static bool
load_bytes(Song* song, const uint8_t* bytes, size_t size)
{
  char* path = NULL;
  const int file = g_file_open_tmp(NULL, &path, NULL);
  EXPECT(file >= 0 && write(file, bytes, size) == (ssize_t)size, "cannot write a file");
  close(file);

  errors[0] = '\0';
  FILE* const stream = fmemopen(errors, sizeof(errors), "w");
  report_to(stream);
  const bool ok = song_load(song, path);
  report_to(NULL);
  fclose(stream);
  unlink(path);
  g_free(path);
  EXPECT(ok == !errors[0], "the result and the message disagree: %s", errors);
  return ok;
}

static bool
load(Song* song, const char* hex)
{
  g_autoptr(GByteArray) bytes = from_hex(hex);
  return load_bytes(song, bytes->data, bytes->len);
}

static void
assert_bytes(const void* bytes, size_t size, const char* hex)
{
  g_autoptr(GByteArray) expected = from_hex(hex);
  ck_assert_uint_eq(size, expected->len);
  ck_assert(!size || !memcmp(bytes, expected->data, size));
}

START_TEST(times_and_bars_follow_the_tempo_and_metre_of_any_track)
{
  // 60 a minute from quarter 2, 6/8 from quarter 5, which is in the second bar, and 240 from 8.
  Song song;
  ck_assert(load(&song,
                 TWO_TRACKS "[60903c40 8140903e40 8440904040 60ff2f00]"
                            "[8140ff51030f4240 8220ff580406031808 8220ff510303d090" END "]"));

  static const double seconds[] = {0.5, 1.0, 2.0, 4.0, 7.0, 7.25};
  ck_assert_uint_eq(song.n_events, COUNT(seconds));
  for (int i = 0; i < COUNT(seconds); ++i) {
    ck_assert_double_eq(song.events[i].seconds, seconds[i]);
    ck_assert_double_eq(song_ticks_at(&song, seconds[i]), song.events[i].tick);
  }
  ck_assert_double_eq(song.seconds, 7.5);

  ck_assert_double_eq(song_tempo_at(&song, 0.99)->quarters_per_minute, 120.0);
  ck_assert_double_eq(song_tempo_at(&song, 1.0)->bars, 0.5);
  ck_assert_double_eq(song_tempo_at(&song, 4.0)->bars, 2.0);
  const SongTempo* const last = song_tempo_at(&song, 99.0);
  ck_assert(last->bars == 3.0 && last->quarters == 8.0 && last->quarters_per_minute == 240.0);
  ck_assert(last->beats_per_bar == 6 && last->beat_unit == 8);
  song_clear(&song);
}
END_TEST

static const struct {
  const char* file;
  const char* received; ///< All messages in a row
  const char* written;  ///< NULL if it is the file
} readable[] = {
  {TWO_TRACKS "[01913c40" END "][00c005 01923c40 8100ff2f00]", "c005 913c40 923c40", NULL},
  {ONE_TRACK "[00ff018100" TEXT_128 NOTE END "]", "903c40", NULL},
  {ONE_TRACK "[00f0057e7f0901f7" END "]", "f07e7f0901f7", NULL},
  {ONE_TRACK "[00f0037e7f09" NOTE "10f70201f7 00f701fa" END "]", "903c40 f07e7f0901f7 fa", NULL},
  {TWO_TRACKS "58464948 00000002 6162 [" NOTE END "] 58464b4d 00000000 [" END "] 1a1a", "903c40",
   NULL},
  {"4d546864 00000008 0000 0002 0060 0000 [" NOTE END "][" END "]", "903c40", NULL},
  {ONE_TRACK "[" NOTE "00ff010161 003c00" END "]", "903c40 903c00",
   ONE_TRACK "[" NOTE "00ff010161 00903c00" END "]"},
  {TWO_TRACKS "[][" NOTE "]", "903c40", TWO_TRACKS "[" END "][" NOTE END "]"},
  {ONE_TRACK "[" NOTE END "0000]", "903c40", ONE_TRACK "[" NOTE END "]"},
};

START_TEST(nothing_is_lost_in_reading_and_writing)
{
  Song song;
  ck_assert_msg(load(&song, readable[_i].file), "%s", errors);

  g_autoptr(GByteArray) received = g_byte_array_new();
  for (size_t i = 0; i < song.n_events; ++i) {
    g_byte_array_append(received, song.events[i].bytes, song.events[i].size);
  }
  assert_bytes(received->data, received->len, readable[_i].received);

  char written[256];
  FILE* const stream = fmemopen(written, sizeof(written), "w");
  g_autoptr(GArray) events = g_array_new(false, false, sizeof(SongEvent));
  song_write(&song, g_array_append_vals(events, song.events, (unsigned)song.n_events), stream);
  const size_t size = (size_t)ftell(stream);
  fclose(stream);
  assert_bytes(written, size, readable[_i].written ? readable[_i].written : readable[_i].file);
  song_clear(&song);
}
END_TEST

START_TEST(many_tempos_in_a_later_track_read_within_the_time_of_a_test)
{
  g_autoptr(GString) hex = g_string_new(TWO_TRACKS "[");
  for (int i = 0; i < 20000; ++i) {
    g_string_append(hex, i == 10000 ? END "][" : i < 10000 ? "01903c40" : "01ff51030f4240");
  }

  Song song;
  ck_assert(load(&song, g_string_append(hex, END "]")->str));
  ck_assert_double_eq_tol(song.seconds, (0.5 + 9999.0) / 96.0, 1e-9);
  song_clear(&song);
}
END_TEST

static const char* const broken[][2] = {
  {"", "is empty"},
  {"52494646 00000000", "not a standard MIDI file"},
  {"4d546864 00000006 0001 0001 0000 [" END "]", "header is damaged"},
  {"4d546864 00000006 0002 0001 0060 [" END "]", "format 2"},
  {"4d546864 00000006 0001 0001 e728 [" END "]", "SMPTE"},
  {"4d546864 00000006 0001 0401 0060 [" END "]", "limit of 1024"},
  {TWO_TRACKS "[" END "]", "track 2 of 2 is not whole"},
  {ONE_TRACK "[" END "][" END "]", "more tracks than the 1"},
  {ONE_TRACK "[003c40" END "]", "track 1, byte 23: a message has no status"},
  {ONE_TRACK "[00b007ff" END "]", "byte 25: a message lacks a data byte"},
  {ONE_TRACK "[00f8" END "]", "not allowed in a file"},
  {ONE_TRACK "[00ff017f" END "]", "past the end of the track"},
  {ONE_TRACK "[8080808000903c40]", "more than four bytes"},
  {ONE_TRACK "[" END NOTE "]", "events follow the end"},
  {ONE_TRACK "[00ff5103000000" END "]", "a tempo is 0"},
  {ONE_TRACK "[ffffff7fc000 ffffff7f00 ffffff7f00 ffffff7f00 ffffff7f00]", "limit of 2^30"},
};

START_TEST(a_broken_file_is_refused_with_its_cause)
{
  ck_assert(!load(&(Song){0}, broken[_i][0]));
  ck_assert_msg(strstr(errors, broken[_i][1]), "%s", errors);
}
END_TEST

START_TEST(a_file_cut_anywhere_is_refused_and_a_changed_byte_does_no_harm)
{
  g_autoptr(GByteArray) bytes =
    from_hex(TWO_TRACKS "[00ff51030f4240 00ff580406031808 00ff210101" END
                        "][00f0027e7f 01f701f7" NOTE "103c00" END "]");
  Song song;
  for (unsigned at = 0; at < bytes->len; ++at) {
    EXPECT(!load_bytes(&song, bytes->data, at), "%u bytes are read", at);
    for (unsigned bit = 1; bit < 256; bit *= 2) {
      bytes->data[at] ^= (uint8_t)bit;
      if (load_bytes(&song, bytes->data, bytes->len)) {
        song_clear(&song);
      }
      bytes->data[at] ^= (uint8_t)bit;
    }
  }
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_test(tests, times_and_bars_follow_the_tempo_and_metre_of_any_track);
  tcase_add_loop_test(tests, nothing_is_lost_in_reading_and_writing, 0, COUNT(readable));
  tcase_add_test(tests, many_tempos_in_a_later_track_read_within_the_time_of_a_test);
  tcase_add_loop_test(tests, a_broken_file_is_refused_with_its_cause, 0, COUNT(broken));
  tcase_add_test(tests, a_file_cut_anywhere_is_refused_and_a_changed_byte_does_no_harm);
}

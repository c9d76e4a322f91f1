// SPDX-License-Identifier: ISC

// Reads and writes standard MIDI files: good ones, damaged ones that players take, and broken ones.

#include "formats/midi/song.h"
#include "formats/midi/write.h"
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

static char errors[1024];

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
  EXPECT(ok || errors[0], "it is refused with no message");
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
    ck_assert_double_eq(song_seconds_at(&song, song.events[i].tick), seconds[i]);
    ck_assert_double_eq(song_ticks_at(&song, seconds[i]), song.events[i].tick);
  }
  ck_assert_double_eq(song.seconds, 7.5);

  ck_assert_double_eq(song_tempo_at(&song, 0.99)->quarters_per_minute, 120.0);
  ck_assert_double_eq(song_tempo_at(&song, 1.0)->bars, 0.5);
  ck_assert_double_eq(song_tempo_at(&song, 4.0)->bars, 2.0);
  const SongTempo* const last = song_tempo_at(&song, 99.0);
  ck_assert(last->bars == 3.0 && last->beats == 11.0 && last->quarters_per_minute == 240.0);
  ck_assert(last->beats_per_bar == 6 && last->beat_unit == 8);
  song_clear(&song);
}
END_TEST

#define PLAIN ONE_TRACK "[" NOTE END "]"
#define PLAIN_2 TWO_TRACKS "[" NOTE END "][" NOTE END "]"
#define RIFF "52494646 00000000 524d4944 "
#define MTRK " 4d54726b "

static const struct {
  const char* file;
  const char* received; ///< All messages in a row, each followed by its size
  const char* written;  ///< NULL if it is the file
  const char* warning;
} readable[] = {
  {TWO_TRACKS "[01913c40" END "][00c005 01923c40 8100ff2f00]", "c00502 913c4003 923c4003", NULL,
   ""},
  {ONE_TRACK "[00ff018100" TEXT_128 NOTE END "]", "903c4003", NULL, ""},
  {TWO_TRACKS "58464948 00000002 6162 [" NOTE END "] 58464b4d 00000000 [" END "] 1a1a", "903c4003",
   NULL, ""},
  {"4d546864 00000008 0000 0002 0060 0000 [" NOTE END "][" END "]", "903c4003", NULL, ""},
  {ONE_TRACK "[00ff0104" MTRK NOTE END "] 616263", "903c4003", NULL, ""},
  {ONE_TRACK "[" NOTE "00ff010161 003c00" END "]", "903c4003 903c0003",
   ONE_TRACK "[" NOTE "00ff010161 00903c00" END "]", ""},
  {TWO_TRACKS "[][" NOTE "]", "903c4003", TWO_TRACKS "[" END "][" NOTE END "]", ""},
  {ONE_TRACK "[" NOTE END "0000]", "903c4003", PLAIN, ""},

  // SysEx and escapes
  {ONE_TRACK "[00f0057e7f0901f7" END "]", "f07e7f0901f706", NULL, ""},
  {ONE_TRACK "[00f0037e7f09" NOTE "10f70201f7 00f701fa" END "]", "903c4003 f07e7f0901f706 fa01",
   NULL, ""},
  {ONE_TRACK "[00f708 903c40 3ef840 c005" END "]", "903c4003 f801 903e4003 c00502", NULL, ""},
  {ONE_TRACK "[00f702904a 10f70140" END "]", "904a4003", NULL, ""},
  {ONE_TRACK "[00f702904a" END "]", "", NULL, "track 1, byte 23: a SysEx or escape starts a"},
  {ONE_TRACK "[00f705 904a f4 c005" END "]", "c00502", NULL, "byte 23: some bytes"},
  {ONE_TRACK "[00f005 41903c40f7" END "]", "", NULL, "byte 23: some bytes"},

  // Containers
  {RIFF "64617461 1e000000" PLAIN, "903c4003", PLAIN, ""},
  {RIFF "64617461 21000000" ONE_TRACK "[00c005" NOTE END "] 00", "c00502 903c4003",
   ONE_TRACK "[00c005" NOTE END "]", ""},
  {RIFF "44495350 01000000 6100 64617461 1e000000" PLAIN "4c495354 04000000 494e464f", "903c4003",
   PLAIN, ""},
  {RIFF "64617461 05000000" PLAIN, "903c4003", PLAIN, ""},
  {RIFF "64617461 ffffffff" PLAIN, "903c4003", PLAIN, ""},
  {TEXT_128 PLAIN, "903c4003", PLAIN, "byte 0: 128 bytes before the header"},

  // Counts and lengths
  {TWO_TRACKS "[" NOTE END "]", "903c4003", "4d546864 00000006 0001 0001 0060 [" NOTE END "]",
   "byte 10: the header counts 2 tracks, but the file has 1"},
  {ONE_TRACK "[" NOTE END "][" NOTE END "]", "903c4003 903c4003", PLAIN_2, "but the file has 2"},
  {"4d546864 00000000 0000 0001 0060 [" NOTE END "]", "903c4003", PLAIN, "byte 4: the length"},
  {"4d546864 0000000e 0000 0001 0060 [" NOTE END "]", "903c4003", PLAIN, "byte 4: the length"},
  {ONE_TRACK MTRK "ffffffff" NOTE END, "903c4003", PLAIN, "track 1, byte 18: the length"},
  {ONE_TRACK MTRK "00000000" NOTE END, "903c4003", PLAIN, "track 1, byte 18: the length"},
  {ONE_TRACK MTRK "00000007" NOTE END, "903c4003", PLAIN, "track 1, byte 18: the length"},
  {TWO_TRACKS MTRK "00000005" NOTE END "[" NOTE END "]", "903c4003 903c4003", PLAIN_2, "length"},
  {TWO_TRACKS MTRK "0000000b" NOTE END "[" NOTE END "]", "903c4003 903c4003", PLAIN_2, "length"},
  {TWO_TRACKS MTRK "00000018" NOTE END "[" NOTE END "]", "903c4003 903c4003", PLAIN_2, "length"},

  // Stray bytes and damaged events
  {ONE_TRACK "[" NOTE END "0d0a]", "903c4003", PLAIN, "byte 30: 2 bytes after End of Track"},
  {TWO_TRACKS "[" NOTE END "] 0d0a [" NOTE END "]", "903c4003 903c4003", PLAIN_2,
   "byte 30: 2 bytes before track 2"},
  {ONE_TRACK "[00903c80" END "]", "903c7f03", ONE_TRACK "[00903c7f" END "]",
   "track 1, byte 25: a data byte of 128 is read as 127"},
  {ONE_TRACK "[00f8 00f20102" NOTE END "]", "903c4003", PLAIN, "byte 25: status F2"},
  {ONE_TRACK "[" NOTE "00ff2f]", "903c4003", PLAIN, "byte 26: an event runs past"},
  {ONE_TRACK "[00ff5103000000" NOTE END "]", "903c4003", PLAIN, "byte 23: a tempo is 0"},
  {ONE_TRACK "[00f8 00f8 00f8 00f8 00f8 00f8 00f8" NOTE END "]", "903c4003", PLAIN, "in 7 places"},
};

START_TEST(what_players_take_is_read_and_written_whole)
{
  Song song;
  const char* const warning = readable[_i].warning;
  ck_assert_msg(load(&song, readable[_i].file), "%s", errors);
  ck_assert_msg(*warning ? strstr(errors, warning) != NULL : !*errors, "it says '%s'", errors);

  g_autoptr(GByteArray) received = g_byte_array_new();
  EncodedTrack* const tracks = encoded_tracks_new(&song);
  for (const SongEvent* event = song.events; event < song.events + song.n_events; ++event) {
    if (event_is_message(event)) {
      g_byte_array_append(received, song_bytes(&song, event), event->size);
      g_byte_array_append(received, &(uint8_t){(uint8_t)event->size}, 1);
    }
    encoded_tracks_add(tracks, &song, event);
  }
  assert_bytes(received->data, received->len, readable[_i].received);

  char written[256];
  FILE* const stream = fmemopen(written, sizeof(written), "w");
  song_write(&song, tracks, stream);
  const size_t size = (size_t)ftell(stream);
  fclose(stream);
  assert_bytes(written, size, readable[_i].written ? readable[_i].written : readable[_i].file);
  encoded_tracks_free(tracks, &song);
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
  {ONE_TRACK, "it has no track"},
  {ONE_TRACK MTRK "00000008" NOTE, "cut off in track 1"},
  {ONE_TRACK "[003c40" END "]", "track 1, byte 23: a message has no status"},
  {ONE_TRACK "[8080808000903c40]", "more than four bytes"},
  {ONE_TRACK "[ffffff7fc000 ffffff7f00 ffffff7f00 ffffff7f00 ffffff7f00]", "limit of 2^30"},
};

START_TEST(a_broken_file_is_refused_with_its_cause)
{
  ck_assert(!load(&(Song){0}, broken[_i][0]));
  ck_assert_msg(strstr(errors, broken[_i][1]), "%s", errors);
}
END_TEST

START_TEST(too_many_tracks_are_refused)
{
  g_autoptr(GString) hex = g_string_new(TWO_TRACKS);
  for (int i = 0; i < 1025; ++i) {
    g_string_append(hex, "[" END "]");
  }
  ck_assert(!load(&(Song){0}, hex->str));
  ck_assert_msg(strstr(errors, "limit of 1024"), "%s", errors);
}
END_TEST

START_TEST(a_file_cut_anywhere_gets_a_message_and_a_changed_byte_does_no_harm)
{
  g_autoptr(GByteArray) bytes =
    from_hex(TWO_TRACKS "[00ff51030f4240 00ff580406031808 00ff210101" END
                        "][00f0027e7f 01f701f7" NOTE "103c00" END "]");
  Song song;
  for (unsigned at = 0; at < bytes->len; ++at) {
    if (load_bytes(&song, bytes->data, at)) {
      EXPECT(strstr(errors, "counts 2 tracks"), "%u bytes are read in silence", at);
      song_clear(&song);
    }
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
  tcase_add_loop_test(tests, what_players_take_is_read_and_written_whole, 0, COUNT(readable));
  tcase_add_test(tests, many_tempos_in_a_later_track_read_within_the_time_of_a_test);
  tcase_add_loop_test(tests, a_broken_file_is_refused_with_its_cause, 0, COUNT(broken));
  tcase_add_test(tests, too_many_tracks_are_refused);
  tcase_add_test(tests, a_file_cut_anywhere_gets_a_message_and_a_changed_byte_does_no_harm);
}

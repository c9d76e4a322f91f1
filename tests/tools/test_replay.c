// SPDX-License-Identifier: ISC

// Gives the fuzz target its seeds and what it has found, whole and cut short, without libFuzzer.

#include "reader.h"
#include "suite.h"

#include <glob.h>
#include <stdio.h>

enum {
  MAX_SIZE = 65536,
  MAX_CUTS = 400,
};

static void
replay(const char* path)
{
  static uint8_t data[MAX_SIZE];

  FILE* const file = fopen(path, "rb");
  ck_assert_ptr_nonnull(file);
  const size_t size = fread(data, 1, sizeof(data), file);
  ck_assert(feof(file));
  fclose(file);

  for (size_t n_cut = 0; n_cut <= size && n_cut < MAX_CUTS; ++n_cut) {
    const char* const fault = reader_check(data, size - n_cut);
    EXPECT(!fault, "%s, less %zu bytes: %s", path, n_cut, fault);
  }
}

START_TEST(every_kept_input_is_read_or_refused)
{
  glob_t found;
  ck_assert_int_eq(glob(SOURCE_DIR "/tests/tools/fuzz/corpus/*", 0, NULL, &found), 0);
  for (size_t i = 0; i < found.gl_pathc; ++i) {
    replay(found.gl_pathv[i]);
  }
  globfree(&found);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_test(tests, every_kept_input_is_read_or_refused);
}

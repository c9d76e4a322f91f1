// SPDX-License-Identifier: ISC

#include "formats/automation/number.h"

#include "formats/automation/unit.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
  MAX_DIGITS = 400, ///< More than any double has when printed without an exponent
};

/// A number's text as strtod() takes it.
typedef struct {
  char text[MAX_DIGITS + 1];
  size_t length;
} Plain;

static size_t
count_digits(const char* text)
{
  size_t n = 0;
  while (text[n] >= '0' && text[n] <= '9') {
    ++n;
  }
  return n;
}

/// Returns the text after the `length` bytes that it copies. Too many leave `plain` full.
static const char*
copy(Plain* plain, const char* text, size_t length)
{
  const size_t room = MAX_DIGITS - plain->length;
  const size_t n = length < room ? length : room;
  memcpy(plain->text + plain->length, text, n);
  plain->length += n;
  plain->text[plain->length] = '\0';
  return text + length;
}

static bool
is_mark(char c)
{
  return c == '.' || c == ',';
}

/// Copies the whole part. A lone "1,234" is left to be read as a fraction, and marked unsure.
static const char*
scan_whole(const char* text, Plain* plain, Number* number)
{
  const size_t n_digits = count_digits(text);
  const char* c = copy(plain, text, n_digits);
  const char mark = *c;
  if (!n_digits || n_digits > 3 || *text == '0' || !mark || !strchr(".,' ", mark) ||
      count_digits(c + 1) != 3) {
    return c;
  }

  if (is_mark(mark) && !is_mark(c[4])) {
    number->unsure = mark;
    return c;
  }
  number->grouping = (char)(is_mark(mark) ? mark : 0);
  while (*c == mark && count_digits(c + 1) == 3) {
    c = copy(plain, c + 1, 3);
  }
  return c;
}

static const char*
scan_fraction(const char* c, Plain* plain, Number* number)
{
  // "5." and ".5" are numbers, but a comma at either end is a separator.
  const size_t n_digits = is_mark(*c) ? count_digits(c + 1) : 0;
  if (*c == number->grouping || !(*c == '.' || (n_digits && plain->length))) {
    return c;
  }

  number->decimal = (char)(number->unsure ? 0 : *c);
  copy(plain, ".", 1);
  return copy(plain, c + 1, n_digits);
}

static const char*
scan_exponent(const char* c, Plain* plain, Number* number)
{
  if (*c != 'e' && *c != 'E') {
    return c;
  }

  const size_t n_signs = c[1] == '+' || c[1] == '-';
  const size_t n_digits = count_digits(c + 1 + n_signs);
  if (n_digits && number->unsure) {
    number->decimal = number->unsure;
    number->unsure = 0;
  }
  return n_digits ? copy(plain, c, 1 + n_signs + n_digits) : c;
}

/// Copies m:ss or h:mm:ss as whole seconds, so that it rounds just as those would. NULL if bad.
static const char*
scan_clock(const char* text, Plain* plain)
{
  const char* c = text + count_digits(text);
  if (c == text || c - text > 9) {
    return NULL;
  }

  long long seconds = strtoll(text, NULL, 10);
  for (int part = 0; part < 2 && *c == ':'; ++part, c += 3) {
    if (count_digits(c + 1) != 2 || c[1] > '5') {
      return NULL;
    }
    seconds = seconds * 60 + strtoll(c + 1, NULL, 10);
  }
  plain->length = (size_t)snprintf(plain->text, sizeof(plain->text), "%lld", seconds);
  return *c == ':' ? NULL : c;
}

static const char*
scan_magnitude(const char* text, Number* number)
{
  Plain plain;
  plain.length = 0;
  number->is_clock = text[count_digits(text)] == ':';
  const char* c = number->is_clock ? scan_clock(text, &plain) : scan_whole(text, &plain, number);
  if (!c) {
    return NULL;
  }

  c = scan_fraction(c, &plain, number);
  if (!plain.length || !strcmp(plain.text, ".")) {
    return NULL;
  }

  c = number->is_clock ? c : scan_exponent(c, &plain, number);
  number->value = strtod(plain.text, NULL);
  number->grouped = number->unsure ? round(number->value * 1000.0) : number->value;
  return plain.length < MAX_DIGITS ? c : NULL;
}

static const char*
scan_infinity(const char* text, Number* number)
{
  static const char* const spellings[] = {"infinity", "inf", "\u221E"};

  for (size_t i = 0; i < sizeof(spellings) / sizeof(spellings[0]); ++i) {
    if (!strncasecmp(text, spellings[i], strlen(spellings[i]))) {
      number->value = number->grouped = INFINITY;
      number->is_silence = true;
      return text + strlen(spellings[i]);
    }
  }
  return NULL;
}

bool
number_parse(const char* text, Number* number)
{
  *number = (Number){.suffix = ""};
  const bool is_negative = *text == '-';
  text += is_negative || *text == '+';

  const char* end = scan_magnitude(text, number);
  end = !end && is_negative ? scan_infinity(text, number) : end;
  if (!end) {
    return false;
  }

  if (is_negative) {
    // Subtracting makes "-0" plain 0.
    number->value = 0.0 - number->value;
    number->grouped = 0.0 - number->grouped;
  }
  number->suffix = end + strspn(end, " ");
  return true;
}

bool
starts_like_number(const char* text)
{
  return count_digits(text + strspn(text, "+-."));
}

bool
is_number(const char* text)
{
  Number number;
  return number_parse(text, &number) && (!*number.suffix || unit_find(number.suffix));
}

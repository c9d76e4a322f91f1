// SPDX-License-Identifier: ISC

#include "formats/svg/style.h"

#include <string.h>

void
svg_begin(FILE* stream, double height, const char* title)
{
  fprintf(stream,
          "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%g\" "
          "viewBox=\"0 0 %d %g\" role=\"img\" font-family=\"Helvetica,Arial,sans-serif\" "
          "font-size=\"12\" fill=\"" SVG_TEXT_COLOUR "\" stroke-linejoin=\"round\" "
          "stroke-linecap=\"round\">\n<title>%s</title>\n",
          SVG_WIDTH, height, SVG_WIDTH, height, title);
}

void
svg_put_text(FILE* stream, const char* text, double width)
{
  int n_left = (int)(width / SVG_CHARACTER_WIDTH);
  for (const unsigned char* c = (const unsigned char*)text; *c; ++c) {
    if (*c >> 6U != 2 && --n_left < 0) {
      fputs("\u2026", stream);
      break;
    }
    if (strchr("<>&\"'", *c)) {
      fprintf(stream, "&#%d;", *c);
    } else {
      fputc(*c, stream);
    }
  }
}

// SPDX-License-Identifier: ISC

/* The inner loops of linear prediction, included once for each width of vector.

   Define VECTOR_BYTES, TARGET as the functions' attributes, and NAME() to tell them apart. GCC does
   not vectorise sums by itself, and is slow with vectors wider than the processor's. */

/** Takes the forward and backward errors through one more stage of the lattice.

    Returns its reflection coefficient k = −2 Σ w f b / Σ w (f² + b²). The weights w are a parabola;
    with even ones, a tone's phase would bias its pitch. */
TARGET static float
NAME(reflect)(float* forward, float* backward, size_t count)
{
  typedef float Floats __attribute__((vector_size(VECTOR_BYTES), aligned(4), may_alias));
  enum {
    WIDTH = VECTOR_BYTES / sizeof(float)
  };
  static const float first_places[] = {1.0F, 2.0F, 3.0F, 4.0F, 5.0F, 6.0F, 7.0F, 8.0F};

  const size_t n_used = count / WIDTH * WIDTH;
  const float end = (float)n_used + 1.0F;
  Floats place = *(const Floats*)first_places;
  Floats crosses = {0.0F};
  Floats squares = {0.0F};
  for (size_t i = 0; i < n_used; i += WIDTH) {
    const Floats weight = place * (end - place);
    const Floats f = *(const Floats*)(forward + i);
    const Floats b = *(const Floats*)(backward + i);
    crosses += weight * (f * b);
    squares += weight * (f * f + b * b);
    place += (float)WIDTH;
  }

  double cross = 0.0;
  double square = DBL_MIN;
  for (int i = 0; i < WIDTH; ++i) {
    cross += (double)crosses[i];
    square += (double)squares[i];
  }

  const double ratio = -2.0 * cross / square;
  const float k = (float)(fabs(ratio) < 1.0 ? ratio : copysign(1.0, ratio));
  for (size_t i = 0; i < count; i += WIDTH) {
    const Floats f = *(const Floats*)(forward + i);
    const Floats b = *(const Floats*)(backward + i);
    *(Floats*)(forward + i) = f + k * b;
    *(Floats*)(backward + i) = b + k * f;
  }
  return k;
}

/// Returns Σ a b. The count is a multiple of 16.
TARGET static double
NAME(dot)(const double* a, const double* b, size_t count)
{
  typedef double Doubles __attribute__((vector_size(VECTOR_BYTES), aligned(8), may_alias));
  enum {
    WIDTH = VECTOR_BYTES / sizeof(double)
  };

  const Doubles* const x = (const Doubles*)a;
  const Doubles* const y = (const Doubles*)b;
  Doubles sums[4] = {{0.0}};
  for (size_t i = 0; i < count / WIDTH; i += 4) {
    sums[0] += x[i] * y[i];
    sums[1] += x[i + 1] * y[i + 1];
    sums[2] += x[i + 2] * y[i + 2];
    sums[3] += x[i + 3] * y[i + 3];
  }

  const Doubles sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
  return WIDTH == 2 ? sum[0] + sum[1] : (sum[0] + sum[1]) + (sum[WIDTH - 2] + sum[WIDTH - 1]);
}

#undef VECTOR_BYTES
#undef TARGET
#undef NAME

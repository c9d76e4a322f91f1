// SPDX-License-Identifier: ISC

// The pure easing functions, and key frames.

#include "dezip.h"
#include "shapes.h"

/// Returns how far along the span `x` is, from 0 to 1.
static double
progress(double x, double x_start, double x_end)
{
  if (x_start == x_end) {
    return x >= x_end ? 1.0 : 0.0;
  }

  // Halving first keeps the differences finite.
  const double u = (0.5 * x - 0.5 * x_start) / (0.5 * x_end - 0.5 * x_start);
  return u > 0.0 ? lesser(u, 1.0) : 0.0;
}

/// Measures from the nearer end, so that both ends are exact.
static double
mix(double y_start, double y_end, double share)
{
  const double half_span = 0.5 * y_end - 0.5 * y_start;
  return share < 0.5 ? y_start + half_span * (2.0 * share)
                     : y_end - half_span * (2.0 * (1.0 - share));
}

/// A sine's rounding must neither miss the end nor pass it.
static double
end_exactly(double u, double share)
{
  return u < 1.0 ? lesser(share, 1.0) : 1.0;
}

/// Beyond 1e15 wobbles, a double cannot tell where in one it is.
static double
wobble_count(double n)
{
  return isfinite(n) ? clamp(n, -1e15, 1e15) : 0.0;
}

double
dezip_ease_linear(double x, double x_start, double x_end, double y_start, double y_end)
{
  return mix(y_start, y_end, progress(x, x_start, x_end));
}

double
dezip_ease_smoothstep(double x, double x_start, double x_end, double y_start, double y_end)
{
  return mix(y_start, y_end, shape_smoothstep(progress(x, x_start, x_end)));
}

double
dezip_ease_accelerate_sine(double x, double x_start, double x_end, double y_start, double y_end)
{
  const double u = progress(x, x_start, x_end);
  return mix(y_start, y_end, end_exactly(u, shape_accelerate_sine(u)));
}

double
dezip_ease_decelerate_sine(double x, double x_start, double x_end, double y_start, double y_end)
{
  const double u = progress(x, x_start, x_end);
  return mix(y_start, y_end, end_exactly(u, shape_decelerate_sine(u)));
}

double
dezip_ease_accelerate_exponential(double x,
                                  double x_start,
                                  double x_end,
                                  double y_start,
                                  double y_end)
{
  return mix(y_start, y_end, shape_accelerate_exponential(progress(x, x_start, x_end)));
}

double
dezip_ease_bow_string(double x, double x_start, double x_end, double y_start, double y_end)
{
  return mix(y_start, y_end, shape_bow_string(progress(x, x_start, x_end)));
}

double
dezip_ease_elastic(double x, double x_start, double x_end, double y_start, double y_end, double n)
{
  return mix(y_start, y_end, shape_elastic(progress(x, x_start, x_end), wobble_count(n)));
}

double
dezip_ease_bounce(double x, double x_start, double x_end, double y_start, double y_end, double n)
{
  return mix(y_start, y_end, shape_bounce(progress(x, x_start, x_end), wobble_count(n)));
}

static double
play_key(const DezipKey* key, double x)
{
  double (*ease)(double, double, double, double, double) = dezip_ease_linear;

  switch (key->ease) {
  case DEZIP_EASE_LINEAR:
    break;
  case DEZIP_EASE_SMOOTHSTEP:
    ease = dezip_ease_smoothstep;
    break;
  case DEZIP_EASE_ACCELERATE_SINE:
    ease = dezip_ease_accelerate_sine;
    break;
  case DEZIP_EASE_DECELERATE_SINE:
    ease = dezip_ease_decelerate_sine;
    break;
  case DEZIP_EASE_ACCELERATE_EXPONENTIAL:
    ease = dezip_ease_accelerate_exponential;
    break;
  case DEZIP_EASE_BOW_STRING:
    ease = dezip_ease_bow_string;
    break;
  case DEZIP_EASE_ELASTIC:
    return dezip_ease_elastic(x, key->x_start, key->x_end, key->y_start, key->y_end, key->n);
  case DEZIP_EASE_BOUNCE:
    return dezip_ease_bounce(x, key->x_start, key->x_end, key->y_start, key->y_end, key->n);
  }
  return ease(x, key->x_start, key->x_end, key->y_start, key->y_end);
}

double
dezip_play(const DezipKey* keys, size_t n_keys, double x)
{
  size_t n_started = 0;
  for (size_t end = n_keys; n_started < end;) {
    const size_t middle = n_started + (end - n_started) / 2;
    if (keys[middle].x_start <= x) {
      n_started = middle + 1;
    } else {
      end = middle;
    }
  }

  if (n_started) {
    return play_key(&keys[n_started - 1], x);
  }
  return n_keys ? keys[0].y_start : 0.0;
}

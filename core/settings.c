// SPDX-License-Identifier: ISC

#include "settings.h"

#include "numbers.h"

static double
tame_time(double seconds)
{
  return seconds < 1e-9 ? 0.0 : lesser(seconds, DEZIP_MAX_TIME);
}

static double
finite_or(double wanted, double last, DezipStatus error, DezipStatus* status)
{
  if (isfinite(wanted)) {
    return tame(wanted);
  }
  *status = error;
  return last;
}

/// `open` is the infinity that stands for no limit on this side.
static double
limit_or(double wanted, double open, double last, DezipStatus* status)
{
  return wanted == open ? open : finite_or(wanted, last, DEZIP_BAD_LIMIT, status);
}

DezipStatus
dz_settings_merge(DezipSettings* settings, const DezipSettings* wanted)
{
  DezipStatus status = DEZIP_SUCCESS;

  settings->split = wanted->split;
  settings->minimum = limit_or(wanted->minimum, -(double)INFINITY, settings->minimum, &status);
  settings->maximum = limit_or(wanted->maximum, (double)INFINITY, settings->maximum, &status);
  settings->range =
    greater(finite_or(wanted->range, settings->range, DEZIP_BAD_RANGE, &status), 0.0);
  settings->time = tame_time(finite_or(wanted->time, settings->time, DEZIP_BAD_TIME, &status));
  settings->fall_time =
    tame_time(finite_or(wanted->fall_time, settings->fall_time, DEZIP_BAD_TIME, &status));

  if ((unsigned)wanted->scale <= DEZIP_SCALE_CIRCULAR) {
    settings->scale = wanted->scale;
  } else {
    status = DEZIP_BAD_SCALE;
  }

  if ((unsigned)wanted->mode <= DEZIP_TRACE) {
    settings->mode = wanted->mode;
  } else {
    status = DEZIP_BAD_MODE;
  }
  return status;
}

bool
dz_settings_equal(const DezipSettings* a, const DezipSettings* b)
{
  return a->mode == b->mode && a->scale == b->scale && a->time == b->time && a->range == b->range &&
         a->minimum == b->minimum && a->maximum == b->maximum && a->split == b->split &&
         (!a->split || a->fall_time == b->fall_time);
}

const char*
dezip_strerror(DezipStatus status)
{
  switch (status) {
  case DEZIP_SUCCESS:
    return "success";
  case DEZIP_BAD_MODE:
    return "unknown mode";
  case DEZIP_BAD_SCALE:
    return "unknown scale";
  case DEZIP_BAD_TIME:
    return "time or fall time is not a finite number";
  case DEZIP_BAD_RANGE:
    return "range is not a finite number";
  case DEZIP_BAD_LIMIT:
    return "minimum or maximum is not a number, or is infinite on the wrong side";
  case DEZIP_BAD_GOAL:
    return "goal is not a finite number";
  case DEZIP_BAD_SIZE:
    return "too little memory for the bank";
  case DEZIP_BAD_INDEX:
    return "index is past the end of the bank";
  }
  return "unknown status";
}
